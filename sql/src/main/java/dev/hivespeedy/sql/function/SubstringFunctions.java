package dev.hivespeedy.sql.function;

import static dev.hivespeedy.sql.function.BuiltIn.named;
import static dev.hivespeedy.sql.function.ByteParameters.binary;
import static dev.hivespeedy.sql.function.Parameter.any;
import static dev.hivespeedy.sql.function.Parameter.integer;
import static dev.hivespeedy.sql.function.Parameter.text;
import static dev.hivespeedy.sql.function.Result.BINARY;
import static dev.hivespeedy.sql.function.Result.INT;
import static dev.hivespeedy.sql.function.Result.STRING;

import dev.hivespeedy.sql.Evaluator;
import dev.hivespeedy.sql.WorkBudget;
import dev.hivespeedy.sql.pattern.TextSearch;
import dev.hivespeedy.sql.type.Term;
import dev.hivespeedy.sql.type.Values;
import dev.hivespeedy.table.DataType;
import dev.hivespeedy.table.DataType.Primitive;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The functions that find, cut out or replace a part of a text, without a pattern. */
final class SubstringFunctions {
  static final String WHOLE_BIGINT = "A bigint counts whole. Hive takes only its last 32 bits.";

  private static final Parameter<Long> LENGTH = integer("length").orElse((long) Integer.MAX_VALUE);

  static final List<BuiltIn> ALL =
      List.of(
          named("substr", "substring", "mid")
              .does("Gives a part. Its start counts from 1, or from the end if it is negative.")
              .differs(CodePoints.DIFFERENCE)
              .differs("Binary stays binary. Under the name `substring`, Hive reads it as UTF-8.")
              .differs("The start -2147483648 gives an empty part. Hive fails.")
              .takes(
                  binary("bytes"), integer("start"), LENGTH, BINARY, SubstringFunctions::cutBytes)
              .takes(text("text"), integer("start"), LENGTH, STRING, SubstringFunctions::cutText),
          named("substring_index")
              .does(
                  "Gives what stands before so many delimiters, or after so many from the end if"
                      + " the count is negative.")
              .differs(
                  "With a negative count, the result has no part of the delimiter. Hive leaves all"
                      + " of it but its first character.")
              .differs(
                  "A NULL always gives NULL. Hive gives `''` after an empty text or delimiter.")
              .differs(WHOLE_BIGINT)
              .takes(
                  text("text"),
                  text("delimiter"),
                  integer("count"),
                  STRING,
                  SubstringFunctions::substringIndex),
          named("split_part")
              .does(
                  "Gives one part of a text that is cut at each delimiter. Parts count from 1, or"
                      + " from the end if negative. A part that is not there is `''` as in Spark,"
                      + " where Athena gives NULL.")
              .notInHive()
              .takes(
                  text("text"),
                  text("delimiter"),
                  integer("part").prepared(SubstringFunctions::partNumber),
                  STRING,
                  SubstringFunctions::splitPart),
          named("instr")
              .does(
                  "Gives the position of an occurrence of `sought`, or 0. A negative start counts"
                      + " from the end, and searches backwards.")
              .differs(CodePoints.DIFFERENCE)
              .differs("A start of 0 always gives 0. Hive searches backwards if it is a constant.")
              .differs("A NULL always gives NULL. Hive gives 0 for a NULL after a start of 0.")
              .differs(WHOLE_BIGINT)
              .takes(
                  List.of(
                      text("text"),
                      text("sought"),
                      integer("start").orElse(1L),
                      integer("occurrence").orElse(1L)),
                  INT,
                  call ->
                      values ->
                          instr(
                              call,
                              (String) values[0],
                              (String) values[1],
                              (Long) values[2],
                              (Long) values[3])),
          named("locate", "position")
              .does("Gives the first position of `sought` from the start on, or 0.")
              .differs(
                  "An empty `sought` is not found past the end. Hive measures the end in bytes.")
              .differs("In the start, an emoji is one character. Hive counts it as two.")
              .differs(WHOLE_BIGINT)
              .takes(
                  text("sought"),
                  text("text"),
                  integer("start").orElse(1L).nullable(),
                  INT,
                  SubstringFunctions::locate),
          named("replace")
              .does("Replaces each occurrence of `sought`.")
              .differs("An empty `sought` never cuts an emoji in two, as it does in Hive.")
              .takes(
                  text("text"),
                  text("sought"),
                  text("replacement"),
                  STRING,
                  SubstringFunctions::replace),
          named("find_in_set")
              .does("Gives the position of a text in a list with commas, or 0.")
              .takes(
                  text("sought"),
                  text("list"),
                  INT,
                  (call, sought, list) -> parts(call, list, ",").indexOf(sought) + 1),
          named("elt")
              .does("Gives the text at a position, which counts from 1, or NULL.")
              .differs(WHOLE_BIGINT)
              .differs(
                  "A position that is a text may have a fraction, as in CAST. Hive gives NULL.")
              .takes(
                  integer("position"),
                  text("texts").nullable().repeated(),
                  STRING,
                  (call, position, texts) ->
                      position < 1 || position > texts.size()
                          ? null
                          : texts.get(position.intValue() - 1)),
          named("field")
              .does("Gives the position of the first candidate that equals the value, or 0.")
              .differs(
                  "Values are compared in their common type, and must have one. In Hive, two types never match.")
              .binds(
                  List.of(any("value"), any("candidates").repeated()),
                  "int",
                  SubstringFunctions::field));

  private SubstringFunctions() {}

  /** A range of characters or bytes, counted from 0. */
  private record Range(int from, int to) {
    /** Gives null, as Hive does, if the start or the length is no int. */
    static @Nullable Range of(int size, long start, long length) {
      if (start != (int) start || length != (int) length) {
        return null;
      }
      if (length <= 0 || Math.abs(start) > size) {
        return new Range(0, 0);
      }
      long from = start > 0 ? start - 1 : start < 0 ? size + start : 0;
      return new Range((int) from, (int) Math.min(size, from + length));
    }
  }

  private static @Nullable String cutText(Call call, String text, long start, long length) {
    Range range = Range.of(CodePoints.count(text), start, length);
    return range == null
        ? null
        : text.substring(CodePoints.index(text, range.from()), CodePoints.index(text, range.to()));
  }

  private static @Nullable ByteBuffer cutBytes(
      Call call, ByteBuffer bytes, long start, long length) {
    Range range = Range.of(bytes.capacity(), start, length);
    return range == null
        ? null
        : ByteBuffer.wrap(Arrays.copyOfRange(Values.bytesOf(bytes), range.from(), range.to()));
  }

  private static String substringIndex(Call call, String text, String delimiter, long count) {
    if (count == 0 || delimiter.isEmpty()) {
      return "";
    }
    int at = occurrence(call, text, delimiter, count > 0 ? 0 : text.length(), count);
    return at < 0
        ? text
        : count > 0 ? text.substring(0, at) : text.substring(at + delimiter.length());
  }

  /**
   * Gives the index of an occurrence, or -1. Occurrences may overlap.
   *
   * @param number counts from 1, and backwards if it is negative
   */
  private static int occurrence(Call call, String text, String sought, int from, long number) {
    int step = Long.signum(number);
    int at = from - step;
    for (long found = 0; found != number; found += step) {
      if (step > 0 && at + 1 >= text.length()) {
        return -1;
      }
      at =
          step > 0
              ? TextSearch.next(text, sought, at + 1, call.budget())
              : TextSearch.previous(text, sought, at - 1, call.budget());
      if (at < 0) {
        return -1;
      }
    }
    return at;
  }

  private static Long partNumber(Long part) {
    if (part == 0) {
      throw new IllegalArgumentException("the first part is 1");
    }
    return part;
  }

  private static String splitPart(Call call, String text, String delimiter, long part) {
    List<String> parts = delimiter.isEmpty() ? List.of(text) : parts(call, text, delimiter);
    long index = part > 0 ? part - 1 : parts.size() + part;
    return index < 0 || index >= parts.size() ? "" : parts.get((int) index);
  }

  private static List<String> parts(Call call, String text, String delimiter) {
    return call.counted(TextSearch.split(text, delimiter, WorkBudget.MAX_ITEMS + 1, call.budget()));
  }

  private static @Nullable Integer instr(
      Call call, String text, String sought, long start, long number) {
    if (start == 0) {
      return 0;
    }
    if (number <= 0) {
      return null;
    }
    long before = start > 0 ? start - 1 : CodePoints.count(text) + start;
    if (before < 0) {
      return 0;
    }
    int from = CodePoints.index(text, before);
    return CodePoints.position(
        text, occurrence(call, text, sought, from, start > 0 ? number : -number));
  }

  private static int locate(Call call, String sought, String text, @Nullable Long start) {
    if (start == null || start < 1 || start - 1 > CodePoints.count(text)) {
      return 0;
    }
    int from = CodePoints.index(text, start - 1);
    return sought.isEmpty()
        ? 1
        : CodePoints.position(text, TextSearch.next(text, sought, from, call.budget()));
  }

  private static String replace(Call call, String text, String sought, String replacement) {
    StringBuilder result = new StringBuilder();
    int copied = 0;
    int at = TextSearch.next(text, sought, 0, call.budget());
    while (at >= 0) {
      result.append(text, copied, at).append(replacement);
      call.checkLength(result.length());
      copied = at + sought.length();
      if (sought.isEmpty()) {
        at = at == text.length() ? -1 : text.offsetByCodePoints(at, 1);
      } else {
        at = TextSearch.next(text, sought, copied, call.budget());
      }
    }
    return result.isEmpty() && copied == 0
        ? text
        : result.append(text, copied, text.length()).toString();
  }

  private static Term field(Call call) {
    DataType type = call.commonType(call.arguments());
    Comparator<@Nullable Object> order = Values.order(type);
    Evaluator[] values = call.evaluatorsAs(type);
    return new Term(
        Primitive.INT,
        row -> {
          Object value = values[0].evaluate(row);
          for (int i = 1; value != null && i < values.length; i++) {
            row.budget().spend(Values.weight(value));
            if (order.compare(value, values[i].evaluate(row)) == 0) {
              return (long) i;
            }
          }
          return 0L;
        });
  }
}
