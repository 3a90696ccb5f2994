package dev.hivespeedy.e2e.expressions;

import static dev.hivespeedy.table.DataType.Primitive.BINARY;

import dev.hivespeedy.sql.EvaluationException;
import dev.hivespeedy.table.DataType.CharType;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.commons.lang3.StringUtils;
import org.apache.commons.lang3.math.NumberUtils;

/** The listed differences in the functions of text, patterns, URLs, JSON and hashes. */
final class TextTolerances {
  private static final String EMOJI = "[\\x{10000}-\\x{10FFFF}]";
  private static final String PARTIAL_MASKS =
      "mask_first_n mask_last_n mask_show_first_n mask_show_last_n";
  private static final Set<Long> LEAST_INTEGERS =
      Set.of(-128L, -32_768L, (long) Integer.MIN_VALUE, Long.MIN_VALUE);

  private static final List<Tolerance> TEXT =
      List.of(
          Tolerance.of(
              "substr lpad rpad instr mask", "An emoji is one character", TextTolerances::hasEmoji),
          Tolerance.of("locate", "an emoji is one character", TextTolerances::hasEmoji),
          Tolerance.of(
              "locate", "the end in bytes", d -> d.textHas(0, "^$") && d.textHas(1, "\\P{ASCII}")),
          Tolerance.of("concat", "Binary values stay binary", TextTolerances::startsWithBinary),
          Tolerance.of(
              "substr",
              "Binary stays binary",
              d -> startsWithBinary(d) && d.trial().sql().startsWith("`substring`")),
          Tolerance.of(
              "substr",
              "The start -2147483648",
              d -> d.hiveFails() && Objects.equals(d.operand(1), (long) Integer.MIN_VALUE)),
          Tolerance.of(
              "octet_length character_length",
              "spare bytes",
              d ->
                  d.inValue()
                      && startsWithBinary(d)
                      && d.ours() instanceof Long ours
                      && (d.hiveFails() || (d.hive() instanceof Long hive && hive > ours))),
          Tolerance.of(
              "substring_index",
              "no part of the delimiter",
              d -> d.textHas(1, "(?s)..") && d.operand(2) instanceof Long count && count < 0),
          Tolerance.of(
              "substring_index instr", "A NULL always gives NULL", TextTolerances::isNullOfNull),
          Tolerance.of("elt", "may have a fraction", d -> d.hive() == null && d.textHas(0, "\\.")),
          Tolerance.of("instr", "A start of 0", d -> Objects.equals(d.operand(2), 0L)),
          Tolerance.of(
              "locate elt instr substring_index " + PARTIAL_MASKS,
              "A bigint counts whole",
              d -> d.operands().stream().anyMatch(v -> v instanceof Long n && n != n.intValue())),
          Tolerance.of(
              "field", "two types never match", d -> d.types().stream().distinct().count() > 1));

  private static final List<Tolerance> PATTERNS =
      List.of(
          Tolerance.of(
              "split replace regexp_replace str_to_map",
              "never cuts an emoji",
              TextTolerances::hasEmoji),
          Tolerance.of("regexp_extract", "group number that is NULL", TextTolerances::isNullOfNull),
          Tolerance.of("regexp_extract", "A constant group", d -> refuses(d, "has no group")),
          Tolerance.of("parse_url", "The key is a plain text", d -> d.textHas(2, "\\.")),
          Tolerance.of("parse_url", "none of the eight", d -> refuses(d, "write one of")),
          Tolerance.of("parse_url", "jar, jrt and jmod", d -> d.textHas(0, "^jar:")),
          Tolerance.of("get_json_object", "A key may hold any", d -> d.textHas(1, "^\\$.*[@\"]")),
          Tolerance.of("get_json_object", "no path is a mistake", d -> refuses(d, "write $")),
          Tolerance.of("json_read", "converted as by CAST", d -> d.textHas(0, "^\\[\"(x|YWJj)\"")));

  private static final List<Tolerance> CODES =
      List.of(
          Tolerance.of("sha2", "Any other number of bits", d -> refuses(d, "write 224")),
          Tolerance.of("ascii", "Beyond ASCII", d -> d.hive() instanceof Long code && code < 0),
          Tolerance.of(
              "chr",
              "codes above 32,767",
              d ->
                  "".equals(d.hive())
                      && NumberUtils.toDouble(String.valueOf(d.operand(0))) > 32_767),
          Tolerance.of(
              "unhex",
              "a sign before a digit",
              d ->
                  d.ours() == null
                      && StringUtils.containsAny(String.valueOf(d.operand(0)), '-', '+')),
          Tolerance.of(
              "encode decode",
              "If the charset is no constant",
              d -> d.ours() instanceof EvaluationException && d.trial().sql().contains("if(flag")),
          Tolerance.of(
              "format_number",
              "every type of integer",
              d -> d.hiveFails() && String.valueOf(d.hive()).contains("ClassCastException")),
          Tolerance.of("printf", "does not fit the types", d -> refuses(d, "does not fit")),
          Tolerance.of(
              "printf",
              "A char has no padding",
              d -> d.inValue() && d.hasType(type -> type instanceof CharType || type == BINARY)),
          Tolerance.of("mask mask_hash", "gives a string", TextTolerances::masksTypeWithSize),
          Tolerance.of("mask mask_hash", "with its padding", TextTolerances::masksComputedChar),
          Tolerance.of("mask", "The least integer", TextTolerances::masksLeastInteger),
          Tolerance.of(
              PARTIAL_MASKS,
              "as `mask` does",
              d ->
                  masksTypeWithSize(d)
                      || masksLeastInteger(d)
                      || masksComputedChar(d)
                      || hasEmoji(d)));

  static final List<Tolerance> ALL =
      Stream.of(TEXT, PATTERNS, CODES).flatMap(List::stream).toList();

  private TextTolerances() {}

  private static boolean hasEmoji(Difference d) {
    return IntStream.range(0, d.operands().size()).anyMatch(index -> d.textHas(index, EMOJI));
  }

  private static boolean startsWithBinary(Difference d) {
    return d.types().indexOf(BINARY) == 0;
  }

  private static boolean isNullOfNull(Difference d) {
    return d.inValue() && d.ours() == null && d.operands().stream().anyMatch(Objects::isNull);
  }

  private static boolean refuses(Difference d, String words) {
    return d.isRefusal() && String.valueOf(d.ours()).contains(words);
  }

  private static boolean masksTypeWithSize(Difference d) {
    return d.inType() && d.types().get(0).toString().matches("(char|varchar|decimal)\\(.*");
  }

  private static boolean masksComputedChar(Difference d) {
    return d.inValue() && d.types().get(0) instanceof CharType && d.trial().sql().contains("`((");
  }

  private static boolean masksLeastInteger(Difference d) {
    return d.operand(0) instanceof Long number && LEAST_INTEGERS.contains(number);
  }
}
