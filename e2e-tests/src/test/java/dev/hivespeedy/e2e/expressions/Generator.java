package dev.hivespeedy.e2e.expressions;

import static dev.hivespeedy.table.DataType.Primitive.BOOLEAN;
import static dev.hivespeedy.table.DataType.Primitive.INT;
import static dev.hivespeedy.table.DataType.Primitive.VOID;

import dev.hivespeedy.sql.function.BuiltIn;
import dev.hivespeedy.sql.function.Library;
import dev.hivespeedy.sql.function.Parameter;
import dev.hivespeedy.sql.function.Parameter.Trait;
import dev.hivespeedy.sql.function.Signature;
import dev.hivespeedy.sql.type.Types;
import dev.hivespeedy.table.DataType;
import dev.hivespeedy.table.DataType.ArrayType;
import dev.hivespeedy.table.DataType.MapType;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Random;
import java.util.function.Predicate;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Makes expressions from a seed: of each operator, and of each signature of each function. */
final class Generator {
  /** The forms of operators by their subjects. Each {@code _} is an operand. */
  private static final Map<String, List<String>> FORMS = Samples.byKey("operators.txt");

  /** Arguments by {@code function.parameter}, and whole expressions by their subjects. */
  private static final Map<String, List<String>> SAMPLES =
      Samples.byKey("casts.txt", "text.txt", "times.txt");

  private static final int CALLS_PER_SIGNATURE = 40;
  private static final int TRIALS_PER_FORM = 120;

  private final Random random;
  private final List<Operand> columns = new ArrayList<>();
  private final List<Operand> constants = new ArrayList<>();

  /** An expression that both sides agree on, so that a difference around it is not its fault. */
  record Operand(String sql, DataType type) {}

  Generator(long seed) {
    random = new Random(seed);
    for (SampleTable.SampleColumn column : SampleTable.COLUMNS) {
      columns.add(new Operand(column.name(), column.type()));
    }
    for (String sql : Objects.requireNonNull(SAMPLES.get("literal"))) {
      constants.add(
          new Operand(sql.startsWith("-") ? "(" + sql + ")" : sql, SampleTable.answer(sql).type()));
    }
  }

  private static Stream<BuiltIn> functions() {
    return Library.GROUPS.stream().flatMap(group -> group.functions().stream());
  }

  /** The operators, and the functions that Hive has. */
  static Stream<String> subjectsOfHive() {
    return Stream.concat(
        FORMS.keySet().stream(), functions().filter(BuiltIn::inHive).map(Generator::subjectOf));
  }

  private static String subjectOf(BuiltIn function) {
    return function.names().get(0);
  }

  /** The expressions whose operands are columns and literals. */
  List<Trial> flat() {
    List<Trial> trials = new ArrayList<>();
    columns.forEach(column -> trials.add(new Trial("column", column.sql())));
    SAMPLES.forEach(
        (key, lines) -> {
          if (!key.contains(".")) {
            lines.forEach(sql -> trials.add(new Trial(key, sql)));
          }
        });
    for (Operand from : Stream.concat(columns.stream(), constants.stream()).toList()) {
      columns.stream()
          .map(Operand::type)
          .filter(type -> !Types.isContainer(type))
          .distinct()
          .forEach(to -> trials.add(new Trial("cast", "cast(" + from.sql() + " AS " + to + ")")));
    }
    trials.addAll(around(columns, 1));
    return trials;
  }

  /** A {@code share} of the usual number of expressions, with these operands and with literals. */
  List<Trial> around(List<Operand> operands, double share) {
    List<Trial> trials = new ArrayList<>();
    FORMS.forEach(
        (subject, forms) -> {
          for (String form : forms) {
            for (int i = 0; i < TRIALS_PER_FORM * share; i++) {
              trials.add(new Trial(subject, fill(form.replace("@", subject), operands)));
            }
          }
        });
    long seed = random.nextLong();
    for (BuiltIn function : functions().toList()) {
      // A change to one function leaves the calls of the others as they are.
      random.setSeed(seed + subjectOf(function).hashCode());
      for (Signature signature : function.signatures()) {
        for (int i = 0; i < CALLS_PER_SIGNATURE * share; i++) {
          trials.add(new Trial(subjectOf(function), call(function, signature, operands)));
        }
      }
    }
    random.setSeed(seed);
    return trials.stream().distinct().toList();
  }

  /** Mostly takes operands of one family of types, since few others are valid together. */
  private String fill(String form, List<Operand> operands) {
    DataType lead = pick(columns).type();
    boolean mixes = random.nextInt(4) == 0;
    return Pattern.compile("_(\\w*)")
        .matcher(form)
        .replaceAll(
            slot -> {
              Predicate<DataType> fits =
                  switch (slot.group(1)) {
                    case "number" -> type -> mixes || Types.isNumber(type);
                    case "integer" -> Types::isInteger;
                    case "truth" -> type -> type == BOOLEAN;
                    case "time" -> Types::isTime;
                    case "array" -> type -> type instanceof ArrayType;
                    case "map" -> type -> type instanceof MapType;
                    default -> type -> mixes || isLike(lead, type);
                  };
              return Matcher.quoteReplacement(operand(operands, fits, false).sql());
            });
  }

  private static boolean isLike(DataType a, DataType b) {
    return Stream.<Predicate<DataType>>of(Types::isNumber, Types::isText, Types::isTime, a::equals)
        .anyMatch(family -> family.test(a) && family.test(b));
  }

  private String call(BuiltIn function, Signature signature, List<Operand> operands) {
    int count =
        pick(
            IntStream.rangeClosed(0, signature.parameters().size() + 2)
                .filter(signature::takesCount)
                .boxed()
                .toList());
    DataType lead = pick(columns).type();
    return IntStream.range(0, count)
        .mapToObj(i -> argument(function, signature.parameterAt(i), lead, operands))
        .collect(Collectors.joining(", ", "`" + pick(function.names()) + "`(", ")"));
  }

  private String argument(
      BuiltIn function, Parameter<?> parameter, DataType lead, List<Operand> operands) {
    boolean isConstant = parameter.is(Trait.CONSTANT);
    List<String> samples = SAMPLES.get(subjectOf(function) + "." + parameter.name());
    if (samples != null) {
      // Hive often treats a constant in another way than a value that comes with the row.
      String sample = pick(samples);
      return isConstant || random.nextInt(3) > 0 ? sample : "if(flag, " + sample + ", NULL)";
    }
    Parameter.Acceptance acceptance = parameter.acceptance();
    Predicate<DataType> takes = type -> acceptance.targetFor(type) != null;
    Predicate<DataType> usual =
        takes.test(lead) && takes.test(BOOLEAN) && takes.test(new ArrayType(INT))
            ? type -> isLike(lead, type)
            : type ->
                takes.test(type)
                    && isLike(Objects.requireNonNull(acceptance.targetFor(type)), type);
    return operand(operands, random.nextInt(5) == 0 ? takes : takes.and(usual), isConstant).sql();
  }

  private Operand operand(List<Operand> operands, Predicate<DataType> fits, boolean isConstant) {
    List<List<Operand>> sources =
        isConstant || random.nextInt(4) == 0
            ? List.of(constants, columns)
            : List.of(operands, columns);
    return sources.stream()
        .map(source -> source.stream().filter(operand -> fits.test(operand.type())).toList())
        .filter(fitting -> !fitting.isEmpty())
        .findFirst()
        .map(this::pick)
        .orElse(new Operand("NULL", VOID));
  }

  private <T> T pick(List<T> choices) {
    return choices.get(random.nextInt(choices.size()));
  }
}
