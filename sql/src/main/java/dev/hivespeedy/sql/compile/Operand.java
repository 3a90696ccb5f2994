package dev.hivespeedy.sql.compile;

import static dev.hivespeedy.table.DataType.Primitive.BOOLEAN;
import static dev.hivespeedy.table.DataType.Primitive.VOID;

import dev.hivespeedy.sql.SqlException;
import dev.hivespeedy.sql.type.Term;
import dev.hivespeedy.table.DataType;
import java.util.List;

/** A checked part of an expression, with the index in the text at which a mistake is shown. */
record Operand(Term term, int at) {
  DataType type() {
    return term.type();
  }

  SqlException mistake(String message) {
    return new SqlException(at, message);
  }

  /** Gives the term if it is a condition, which {@code user} needs. */
  Term asCondition(String user) {
    if (type() != BOOLEAN && type() != VOID) {
      throw mistake(
          "%s needs true or false, but this is %s; compare it with a value, or add IS NOT NULL"
              .formatted(user, type()));
    }
    return term;
  }

  static List<Term> terms(List<Operand> operands) {
    return operands.stream().map(Operand::term).toList();
  }
}
