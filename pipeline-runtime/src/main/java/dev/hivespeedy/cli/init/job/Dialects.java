package dev.hivespeedy.cli.init.job;

import dev.hivespeedy.cli.init.script.Findings;
import dev.hivespeedy.cli.init.script.Insert;
import dev.hivespeedy.sql.syntax.Expression;
import dev.hivespeedy.sql.syntax.Expression.Binary;
import dev.hivespeedy.sql.syntax.Expression.Cast;
import dev.hivespeedy.sql.syntax.Expression.FunctionCall;
import dev.hivespeedy.sql.syntax.Expression.Index;
import dev.hivespeedy.sql.syntax.Expression.Literal;
import dev.hivespeedy.sql.syntax.Operator;
import dev.hivespeedy.sql.type.Types;
import dev.hivespeedy.table.DataType;
import dev.hivespeedy.table.DataType.Primitive;
import java.util.Map;
import java.util.Optional;
import org.apache.commons.lang3.StringUtils;

/**
 * Notes the expressions that are valid in Spark or Athena too, but have another value there. It
 * refuses none, because a script does not say which engine ran it.
 */
final class Dialects {
  private static final Map<String, String> SPARK_FUNCTIONS =
      Map.of("hash", "gives other numbers than in Spark; use a UDF if they must stay the same");

  private static final Map<String, String> ATHENA_FUNCTIONS =
      Map.of(
          "split",
          "cuts at a regular expression, and in Athena at a plain text; write '[.]' for a dot",
          "regexp_extract",
          "gives '' if nothing matches, and group 1 by default; Athena gives NULL, and group 0",
          "split_part",
          "gives '' for a part that is not there, and in Athena NULL",
          "from_unixtime",
          "drops the fraction of a second, which Athena keeps; use timestamp_seconds");

  private final Checker checker;
  private final Findings findings;
  private final boolean mayBeAthena;

  Dialects(Insert insert, Checker checker, Findings findings) {
    this.checker = checker;
    this.findings = findings;
    // Athena's INSERT has no PARTITION clause.
    this.mayBeAthena = insert.partition().isEmpty();
  }

  void noteDifferences(Value value) {
    if (!value.isBroken()) {
      noteDifferences(value, value.syntax());
    }
  }

  private void noteDifferences(Value value, Expression part) {
    differenceFromSpark(value, part)
        .or(() -> mayBeAthena ? differenceFromAthena(value, part) : Optional.empty())
        .ifPresent(
            difference ->
                findings.note(
                    "If the job is not Hive's: %s %s."
                        .formatted(
                            StringUtils.abbreviate(part.span().in(value.text()), 60), difference)));
    part.children().forEach(child -> noteDifferences(value, child));
  }

  private Optional<String> differenceFromSpark(Value value, Expression part) {
    if (part instanceof Cast cast) {
      if (Types.isText(cast.type()) && typeOf(value, cast.operand()) == Primitive.BOOLEAN) {
        return Optional.of("gives TRUE, where Spark and Athena give true; put lower() around it");
      }
      if (cast.type() == Primitive.BOOLEAN && Types.isText(typeOf(value, cast.operand()))) {
        return Optional.of(
            "is true for a text such as 'f' or 'unknown', but not in Spark or Athena; compare the text");
      }
    }
    return differenceOfCall(part, SPARK_FUNCTIONS);
  }

  private Optional<String> differenceFromAthena(Value value, Expression part) {
    if (part instanceof Index index
        && typeOf(value, index.target()) instanceof DataType.ArrayType) {
      return Optional.of("counts from 0, and in Athena from 1; use element_at");
    }
    if (part instanceof Binary division
        && division.operator() == Operator.DIVIDE
        && part.children().stream().allMatch(side -> Types.isInteger(typeOf(value, side)))) {
      return Optional.of("keeps the fraction, which Athena drops; use DIV");
    }
    if (part instanceof Cast cast
        && Types.isInteger(cast.type())
        && hasFraction(typeOf(value, cast.operand()))) {
      return Optional.of("drops the fraction, where Athena rounds; use round");
    }
    if (part instanceof Literal && part.span().in(value.text()).contains("\\")) {
      return Optional.of("takes a backslash as an escape, and Athena does not; double each one");
    }
    return differenceOfCall(part, ATHENA_FUNCTIONS);
  }

  private static Optional<String> differenceOfCall(Expression part, Map<String, String> byName) {
    return part instanceof FunctionCall call
        ? Optional.ofNullable(byName.get(call.name()))
        : Optional.empty();
  }

  private static boolean hasFraction(DataType type) {
    return Types.isFloating(type)
        || (type instanceof DataType.DecimalType decimal && decimal.scale() > 0);
  }

  /** A type that is not known counts as that of NULL. */
  private DataType typeOf(Value value, Expression part) {
    DataType type = checker.typed(value.part(part)).type();
    return type == null ? Primitive.VOID : type;
  }
}
