package dev.hivespeedy.sql.function;

import static dev.hivespeedy.sql.function.BuiltIn.named;
import static dev.hivespeedy.sql.function.Parameter.integer;

import dev.hivespeedy.sql.type.Term;
import dev.hivespeedy.sql.type.Types;
import dev.hivespeedy.table.DataType;
import dev.hivespeedy.table.DataType.CharType;
import dev.hivespeedy.table.DataType.Primitive;
import java.util.List;
import org.apache.commons.codec.digest.DigestUtils;
import org.apache.commons.lang3.StringUtils;
import org.jspecify.annotations.Nullable;

/** The functions that hide the letters and digits of a value. */
final class MaskFunctions {
  private static final String TYPES =
      "A char or a varchar gives a string, and a decimal keeps its precision.";

  private static final String PADDING =
      "A char always counts with its padding. Hive drops it after some functions.";

  private static final Parameter<Object> VALUE = plain("value", "any plain type");

  private static final Parameter<?> OPTIONS =
      plain("options", "string or int").nullable().constant().repeated();

  /** Tells which characters or digits are hidden. */
  private interface Selection {
    boolean hides(long count, int index, int length);
  }

  static final List<BuiltIn> ALL =
      List.of(
          named("mask")
              .does(
                  "Hides a text, an integer or a date, and gives NULL for any other type. The"
                      + " options are what stands for an upper-case letter (`'X'`), a lower-case"
                      + " letter (`'x'`), a digit (`'n'`) and another character (-1), for a digit"
                      + " of an integer (1), and for a date's day (1), month (0 is January) and"
                      + " year (0). The option -1 hides nothing.")
              .differs(TYPES)
              .differs(PADDING)
              .differs(CodePoints.DIFFERENCE)
              .differs("The least integer of a type keeps its digits and its sign, unlike in Hive.")
              .differs("An option must be a constant. Hive ignores any other.")
              .binds(
                  List.of(VALUE, OPTIONS),
                  "the same type",
                  call -> mask(call, 1, (index, length) -> true)),
          partial("mask_first_n", "the first", (count, index, length) -> index < count),
          partial("mask_last_n", "the last", (count, index, length) -> length - index <= count),
          partial(
              "mask_show_first_n", "all but the first", (count, index, length) -> index >= count),
          partial(
              "mask_show_last_n",
              "all but the last",
              (count, index, length) -> length - index > count),
          named("mask_hash")
              .does("Gives a text's SHA-256 digest in hexadecimal, and NULL for any other type.")
              .differs(TYPES)
              .differs(PADDING)
              .takes(
                  VALUE,
                  Result.AS_FIRST,
                  (call, value) ->
                      value instanceof String text
                          ? DigestUtils.sha256Hex(padded(call, text))
                          : null));

  private MaskFunctions() {}

  private static Parameter<Object> plain(String name, String typeName) {
    return Parameter.of(
        name,
        typeName,
        type -> Types.isContainer(type) ? null : Types.isText(type) ? Primitive.STRING : type);
  }

  private static BuiltIn partial(String name, String which, Selection selection) {
    return named(name)
        .does("Does what `mask` does to " + which + " characters or digits, by default 4.")
        .differs("It differs as `mask` does.")
        .differs(SubstringFunctions.WHOLE_BIGINT)
        .binds(
            List.of(VALUE, integer("count").orElse(4L).nullable().constant(), OPTIONS),
            "the same type",
            call -> {
              long count =
                  call.arguments().get(1).constantValue() instanceof Long given ? given : 4;
              return mask(call, 2, (index, length) -> selection.hides(count, index, length));
            });
  }

  private static Term mask(Call call, int firstOption, Mask.Places places) {
    List<Term> options = call.arguments().subList(firstOption, call.arguments().size());
    Mask mask = new Mask(options.stream().map(Term::constantValue).toList(), places);
    DataType type = call.type(0);
    Term masked =
        call.computing(
            Types.isInteger(type) ? Primitive.BIGINT : type,
            values -> apply(call, mask, values[0]));
    return call.casts().convert(masked, type);
  }

  private static @Nullable Object apply(Call call, Mask mask, @Nullable Object value) {
    if (value instanceof String text && call.written(0).type() instanceof CharType) {
      return StringUtils.stripEnd((String) mask.apply(padded(call, text)), " ");
    }
    return mask.apply(value);
  }

  /** Hive masks and hashes a char with its padding. */
  private static String padded(Call call, String text) {
    return call.written(0).type() instanceof CharType fixed
        ? text + " ".repeat(Math.max(0, fixed.length() - CodePoints.count(text)))
        : text;
  }
}
