package dev.hivespeedy.cli.init.script;

import dev.hivespeedy.cli.init.script.Script.AddedPartition;
import dev.hivespeedy.cli.init.script.StatementSplitter.Written;
import dev.hivespeedy.cli.init.script.TableDefinition.Folder;
import dev.hivespeedy.sql.SqlException;
import dev.hivespeedy.sql.syntax.Lexer;
import dev.hivespeedy.sql.syntax.Token;
import dev.hivespeedy.sql.syntax.Tokens;
import dev.hivespeedy.table.Transform.UserFunction;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.apache.commons.lang3.StringUtils;
import org.jspecify.annotations.Nullable;

/** Goes through a script's statements in order, and keeps what its INSERT depends on. */
public final class ScriptReader {
  static final String SECOND_INSERT =
      "a resource does the work of one INSERT; give each INSERT a script of its own, or make a staging table a WITH clause";

  private static final Pattern SET = Pattern.compile("(?i)set\\s++([^=\\s]++)\\s*+=");

  private static final Pattern SET_TIME_ZONE =
      Pattern.compile("(?i)set\\s++time\\s++zone\\s++(?:'([^']*+)'|local)");
  private static final Pattern UNDERSTOOD =
      Pattern.compile("(?i)(use|insert|with|from|reset|create|alter\\s++table)(?!\\w)");

  /** The statements that change no row. The pipeline does the housekeeping among them itself. */
  private static final Pattern WITHOUT_EFFECT =
      Pattern.compile(
          "(?i)(set\\s++[^\\s]++$|set$|msck|analyze|refresh|show|desc|describe|explain|select|reload"
              + "|(add|list)\\s++(jar|file|archive)s?|create\\s++(database|schema)"
              + "|drop\\s++(table|view|(temporary\\s++)?function))(?!\\w)");

  private final Findings findings;
  private final Variables variables;
  private final Map<TableName, TableDefinition> tables = new HashMap<>();
  private final List<AddedPartition> partitions = new ArrayList<>();
  private final Map<String, UserFunction> functions = new LinkedHashMap<>();
  private String database = "default";
  private @Nullable Script script;
  private boolean hasSyntaxError;

  private ScriptReader(Map<String, String> given, Findings findings) {
    this.findings = findings;
    this.variables = new Variables(given, findings);
  }

  /**
   * Reads a script. It adds to the findings what it cannot carry over.
   *
   * @param given the variables of the command line
   * @throws Findings.RefusedException if the script cannot be read well enough to go on
   */
  public static Script read(String text, Map<String, String> given, Findings findings) {
    if (text.indexOf('\0') >= 0) {
      throw findings.stop(
          1, "the file is not text, or is UTF-16 without a byte-order mark; save it as UTF-8");
    }
    var reader = new ScriptReader(given, findings);
    StatementSplitter.split(text, findings).forEach(reader::read);
    if (reader.hasSyntaxError) {
      findings.stopIfRefused();
    }
    if (reader.script == null) {
      throw findings.stop(
          1, "the script has no INSERT ... SELECT; check that a semicolon ends each statement");
    }
    return reader.script;
  }

  private void read(Written written) {
    Statement statement = variables.replaceIn(written);
    Matcher set = SET.matcher(statement.text());
    Matcher zone = SET_TIME_ZONE.matcher(statement.text());
    boolean hasNoEffect = WITHOUT_EFFECT.matcher(statement.text()).lookingAt();
    try {
      if (set.lookingAt()) {
        variables.set(set.group(1), statement, set.end());
      } else if (zone.matches()) {
        variables.setZone(
            new Script.Setting(
                statement.line(), Objects.requireNonNullElse(zone.group(1), "local")));
      } else if (UNDERSTOOD.matcher(statement.text()).lookingAt() && !hasNoEffect) {
        sql(statement, tokensOf(statement));
      } else if (!hasNoEffect) {
        findings.refuse(
            statement.line(),
            "a statement that begins with \"%s\" cannot be carried over; remove it if the table's rows do not depend on it"
                .formatted(StringUtils.abbreviate(statement.text().split("\\s", 2)[0], 60)));
      }
    } catch (SqlException e) {
      findings.refuse(List.of(statement.refusal(e)));
      hasSyntaxError = true;
    }
  }

  private static Tokens tokensOf(Statement statement) {
    List<Token> tokens = Lexer.tokens(statement.text());
    for (int i = 1; i < tokens.size(); i++) {
      if (tokens.get(i).text().contains("\uFFFD") && !tokens.get(i - 1).is("comment")) {
        throw new SqlException(
            tokens.get(i).span().start(), "this text is not UTF-8; save the file as UTF-8");
      }
    }
    return new Tokens(tokens);
  }

  private void sql(Statement statement, Tokens tokens) {
    if (tokens.accept("use")) {
      database = tokens.expectName("the name of a database").lowerCase();
      expectEnd(tokens);
    } else if (tokens.at("insert") || tokens.at("with") || tokens.at("from")) {
      insert(new InsertParser(statement, tokens, database, findings).parse());
    } else if (tokens.accept("reset")) {
      expectEnd(tokens);
      variables.reset();
    } else if (tokens.accept("create")) {
      create(statement, tokens);
    } else {
      tokens.expect("ALTER");
      tokens.expect("TABLE");
      alter(statement, tokens);
    }
  }

  private void insert(Insert insert) {
    if (script != null) {
      findings.refuse(insert.line(), SECOND_INSERT);
      return;
    }
    script =
        new Script(
            insert,
            Map.copyOf(tables),
            List.copyOf(partitions),
            variables.settings(),
            List.copyOf(functions.values()));
  }

  private void create(Statement statement, Tokens tokens) {
    tokens.accept("or", "replace");
    Stream.of("temporary", "external", "managed").forEach(tokens::accept);
    if (tokens.accept("table")) {
      TableDefinition table = new CreateTableParser(statement, tokens).parse(database);
      tables.put(table.name(), table);
    } else if (tokens.accept("function")) {
      String name = TableName.parse(tokens, database).table();
      tokens.expect("AS");
      functions.put(name, new UserFunction(name, CreateTableParser.string(tokens)));
    } else if (tokens.at("view")) {
      throw new SqlException(
          0,
          "a view cannot be carried over; if the INSERT reads it, make its SELECT a WITH clause of the INSERT");
    } else if (tokens.at("macro")) {
      throw new SqlException(
          0, "a macro cannot be carried over; write its expression in place of each call");
    } else {
      throw tokens.unexpected("TABLE, DATABASE or FUNCTION");
    }
  }

  private void alter(Statement statement, Tokens tokens) {
    TableName table = TableName.parse(tokens, database);
    if (tokens.accept("add", "if", "not", "exists")
        || (tokens.at("add", "partition") && tokens.accept("add"))) {
      while (tokens.accept("partition") || tokens.accept(",", "partition")) {
        Map<String, String> values = partitionValues(tokens);
        if (tokens.accept("location")) {
          partitions.add(new AddedPartition(table, values, Folder.parse(tokens, statement)));
        }
      }
      expectEnd(tokens);
    } else if (!tokens.at("recover")
        && !tokens.at("drop", "partition")
        && !tokens.at("drop", "if")) {
      findings.refuse(
          statement.line(),
          "this ALTER TABLE cannot be carried over; make the change in the table's CREATE TABLE, or remove it");
    }
  }

  private static Map<String, String> partitionValues(Tokens tokens) {
    Map<String, String> values = new HashMap<>();
    tokens.expect("(");
    do {
      String column = tokens.expectName("a partition column").lowerCase();
      tokens.expect("=");
      tokens.accept("date");
      values.put(column, tokens.next().text());
    } while (tokens.accept(","));
    tokens.expect(")");
    return values;
  }

  private static void expectEnd(Tokens tokens) {
    if (!tokens.atEnd()) {
      throw tokens.unexpected("a semicolon");
    }
  }
}
