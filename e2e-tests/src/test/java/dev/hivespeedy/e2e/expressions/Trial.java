package dev.hivespeedy.e2e.expressions;

import dev.hivespeedy.sql.syntax.Expression;
import dev.hivespeedy.sql.syntax.Expression.Unary;
import dev.hivespeedy.sql.syntax.ExpressionParser;
import java.util.List;

/**
 * An expression to compare.
 *
 * @param subject its outermost operator, or the first name of its outermost function
 */
record Trial(String subject, String sql) {
  /** Our answers for the operands of its outermost operator or function. */
  List<Answer> operands() {
    Expression whole = ExpressionParser.parse(sql);
    // NOT IN and its like are a NOT around the plain form, with the same span.
    if (whole instanceof Unary not && not.operand().span().equals(whole.span())) {
      whole = not.operand();
    }
    return whole.children().stream().map(part -> SampleTable.answer(part.span().in(sql))).toList();
  }
}
