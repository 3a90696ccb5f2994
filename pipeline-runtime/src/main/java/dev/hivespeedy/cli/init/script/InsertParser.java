package dev.hivespeedy.cli.init.script;

import dev.hivespeedy.cli.init.script.Insert.PartitionValue;
import dev.hivespeedy.cli.init.script.Select.FromSelect;
import dev.hivespeedy.cli.init.script.Select.FromTable;
import dev.hivespeedy.cli.init.script.Select.Item;
import dev.hivespeedy.cli.init.script.Select.LateralView;
import dev.hivespeedy.cli.init.script.Select.Source;
import dev.hivespeedy.sql.SqlException;
import dev.hivespeedy.sql.syntax.Expression;
import dev.hivespeedy.sql.syntax.Expression.FunctionCall;
import dev.hivespeedy.sql.syntax.ExpressionParser;
import dev.hivespeedy.sql.syntax.Token.Kind;
import dev.hivespeedy.sql.syntax.Tokens;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Parses an INSERT with its queries. It refuses the clauses that combine records, and reads on
 * after each, so that all of them are named.
 */
final class InsertParser {
  private static final int MOST_LEVELS = 100;
  private static final String ONE_AT_A_TIME = ", as rows are made of one record at a time; ";
  private static final String DOWNSTREAM = "do it in a view or a job that reads the table";
  private static final Set<String> JOINS =
      Set.of("join", "inner", "left", "right", "full", "cross", "natural");
  private static final Set<String> SET_OPERATORS = Set.of("union", "intersect", "except", "minus");

  /** The other words that end a list or a table's name, and so cannot be an alias. */
  private static final Set<String> CLAUSES =
      Set.of(
          "from",
          "lateral",
          "where",
          "group",
          "having",
          "window",
          "qualify",
          "order",
          "sort",
          "distribute",
          "cluster",
          "limit",
          "insert",
          "select",
          "on",
          "using",
          "tablesample");

  private record From(Source source, String alias, boolean hasJoin, List<LateralView> views) {}

  private final Statement statement;
  private final Tokens tokens;
  private final String database;
  private final Findings findings;

  /** The queries of each WITH clause that is in scope, the innermost first. */
  private final Deque<Map<String, Select>> withClauses = new ArrayDeque<>();

  InsertParser(Statement statement, Tokens tokens, String database, Findings findings) {
    this.statement = statement;
    this.tokens = tokens;
    this.database = database;
    this.findings = findings;
  }

  Insert parse() {
    with();
    From from = tokens.accept("from") ? from() : null;
    Insert insert = insert(from);
    while (tokens.at("insert")) {
      refuse(ScriptReader.SECOND_INSERT);
      insert(from);
    }
    if (!tokens.atEnd()) {
      throw tokens.unexpected("the end of the INSERT");
    }
    return insert;
  }

  private Insert insert(@Nullable From from) {
    int at = offset();
    tokens.expect("INSERT");
    if (tokens.at("overwrite", "directory") || tokens.at("overwrite", "local")) {
      throw new SqlException(at, "the INSERT must write a table; create one over the directory");
    }
    if (!tokens.accept("into")) {
      tokens.expect("OVERWRITE");
    }
    tokens.accept("table");
    TableName target = TableName.parse(tokens, database);
    List<PartitionValue> partition =
        tokens.accept("partition") ? bracketed(this::partitionValue) : List.of();
    tokens.accept("if", "not", "exists");
    boolean hasColumns = tokens.at("(") && (tokens.peek(2).is(",") || tokens.peek(2).is(")"));
    List<String> columns = hasColumns ? bracketed(this::name) : List.of();
    Select select = from == null ? query() : select(from);
    if (select.levels().size() > MOST_LEVELS) {
      throw tooDeep(select.at());
    }
    return new Insert(statement, at, target, partition, columns, select);
  }

  private PartitionValue partitionValue() {
    return new PartitionValue(name(), tokens.accept("=") ? expression() : null);
  }

  /** Opens the scope of a query, and reads its WITH clause if it has one. */
  private void with() {
    if (withClauses.size() > MOST_LEVELS) {
      throw tooDeep(offset());
    }
    Map<String, Select> named = new HashMap<>();
    withClauses.push(named);
    if (tokens.accept("with")) {
      do {
        String name = name();
        tokens.expect("AS");
        named.put(name, bracketedQuery());
      } while (tokens.accept(","));
    }
  }

  private static SqlException tooDeep(int at) {
    return new SqlException(at, "at most " + MOST_LEVELS + " SELECTs may be nested; merge some");
  }

  private Select bracketedQuery() {
    tokens.expect("(");
    Select select = query();
    tokens.expect(")");
    return select;
  }

  private Select query() {
    with();
    Select first = operand();
    while (isAtOneOf(SET_OPERATORS)) {
      refuse(
          tokens.peek().text().toUpperCase(Locale.ROOT)
              + " cannot be carried over; give each SELECT a table of its own, and combine them in a view");
      tokens.next();
      if (!tokens.accept("all")) {
        tokens.accept("distinct");
      }
      operand();
    }
    orderAndLimit();
    withClauses.pop();
    return first;
  }

  private Select operand() {
    return tokens.at("(") ? bracketedQuery() : select(tokens.accept("from") ? from() : null);
  }

  /** Reads a SELECT, whose FROM may have come before it. */
  private Select select(@Nullable From earlier) {
    int at = offset();
    tokens.expect("SELECT");
    boolean isDistinct = !tokens.accept("all") && tokens.accept("distinct");
    if (tokens.at("transform", "(")) {
      throw new SqlException(
          at, "TRANSFORM runs a program, which cannot be carried over; use a UDF");
    }
    List<Item> items = list(this::item);
    if (earlier == null) {
      tokens.expect("FROM");
    }
    From from = earlier == null ? from() : earlier;
    List<LateralView> views = new ArrayList<>(from.views());
    lateralViews(views);
    Expression where = tokens.accept("where") ? expression() : null;
    if (tokens.at("group", "by")) {
      refuseClause(
          "GROUP BY cannot be carried over"
              + ONE_AT_A_TIME
              + DOWNSTREAM
              + ", or write SELECT DISTINCT if it only drops duplicates");
    }
    if (tokens.at("having")) {
      refuseClause("HAVING cannot be carried over" + ONE_AT_A_TIME + DOWNSTREAM);
    }
    if (tokens.at("window")) {
      refuseClause("a WINDOW clause cannot be carried over; write the window after OVER");
    }
    Expression qualify = tokens.accept("qualify") ? expression() : null;
    orderAndLimit();
    return new Select(
        at, isDistinct, items, from.source(), from.alias(), from.hasJoin(), views, where, qualify);
  }

  private void orderAndLimit() {
    while (Stream.of("order", "sort", "distribute", "cluster")
        .anyMatch(word -> tokens.at(word, "by"))) {
      if (!tokens.at("distribute")) {
        findings.note(
            "Line %d: the table will have the same rows, but they will not be sorted."
                .formatted(statement.lineAt(offset())));
      }
      skipClause();
    }
    if (tokens.at("limit")) {
      refuseClause(
          "LIMIT cannot be carried over, as all records are read; remove it, or filter by a hash of a key");
    }
  }

  private Item item() {
    Expression expression = expression();
    if (tokens.at("as", "(")) {
      tokens.next();
      return new Item(expression, bracketed(this::name));
    }
    return new Item(expression, alias().stream().toList());
  }

  private From from() {
    From first = source();
    List<LateralView> views = new ArrayList<>();
    lateralViews(views);
    boolean hasJoin = false;
    while (tokens.at(",") || isAtOneOf(JOINS)) {
      hasJoin = true;
      join();
    }
    return new From(first.source(), first.alias(), hasJoin, views);
  }

  private void join() {
    if (tokens.at(",", "unnest") || tokens.at("cross", "join", "unnest")) {
      refuse("UNNEST is not Hive's SQL; write LATERAL VIEW explode(...) t AS item");
    } else {
      refuse(
          "a join cannot be carried over"
              + ONE_AT_A_TIME
              + DOWNSTREAM
              + ", or look the value up with CASE or a UDF");
    }
    while (!tokens.atEnd() && !tokens.accept(",") && !tokens.accept("join")) {
      tokens.next();
    }
    if (tokens.accept("unnest")) {
      skipClause();
      return;
    }
    source();
    lateralViews(new ArrayList<>());
    if (tokens.accept("on") || tokens.accept("using")) {
      expression();
    }
    lateralViews(new ArrayList<>());
  }

  private From source() {
    if (tokens.at("(")) {
      return new From(new FromSelect(bracketedQuery()), alias().orElse(""), false, List.of());
    }
    int at = offset();
    boolean hasDatabase = tokens.peek(1).is(".");
    TableName name = TableName.parse(tokens, database);
    if (tokens.at("tablesample")) {
      refuse("TABLESAMPLE cannot be carried over; filter by a hash of a key");
      tokens.next();
      tokens.skipBrackets("(", ")");
    }
    Source source =
        withClauses.stream()
            .filter(named -> !hasDatabase && named.containsKey(name.table()))
            .<Source>map(named -> new FromSelect(Objects.requireNonNull(named.get(name.table()))))
            .findFirst()
            .orElse(new FromTable(at, name));
    return new From(source, alias().orElse(name.table()), false, List.of());
  }

  private void lateralViews(List<LateralView> views) {
    while (tokens.accept("lateral", "view")) {
      boolean isOuter = tokens.accept("outer");
      int at = offset();
      if (!(expression() instanceof FunctionCall function)) {
        throw new SqlException(at, "expected a function such as explode");
      }
      String alias = tokens.at("as") ? "" : name();
      List<String> columns = tokens.accept("as") || isAtAlias() ? list(this::name) : List.of();
      views.add(new LateralView(function, isOuter, alias, columns));
    }
  }

  private Optional<String> alias() {
    return tokens.accept("as") || isAtAlias() ? Optional.of(name()) : Optional.empty();
  }

  private boolean isAtAlias() {
    return tokens.peek().isName() && !isAtClause();
  }

  private boolean isAtClause() {
    return isAtOneOf(CLAUSES)
        || isAtOneOf(SET_OPERATORS)
        || (isAtOneOf(JOINS) && !tokens.peek(1).is("("))
        || tokens.at("join");
  }

  private boolean isAtOneOf(Set<String> words) {
    return tokens.peek().kind() == Kind.WORD && words.contains(tokens.peek().lowerCase());
  }

  private void refuseClause(String reason) {
    refuse(reason);
    skipClause();
  }

  private void skipClause() {
    do {
      if (tokens.at("(")) {
        tokens.skipBrackets("(", ")");
      } else {
        tokens.next();
      }
    } while (!tokens.atEnd() && !tokens.at(")") && !isAtClause());
  }

  private void refuse(String reason) {
    findings.refuse(statement.lineAt(offset()), reason);
  }

  private <T> List<T> bracketed(Supplier<T> item) {
    tokens.expect("(");
    List<T> items = list(item);
    tokens.expect(")");
    return items;
  }

  private <T> List<T> list(Supplier<T> item) {
    List<T> items = new ArrayList<>();
    do {
      items.add(item.get());
    } while (tokens.accept(","));
    return items;
  }

  private Expression expression() {
    return ExpressionParser.parse(tokens);
  }

  private String name() {
    return tokens.expectName("a name").lowerCase();
  }

  private int offset() {
    return tokens.peek().span().start();
  }
}
