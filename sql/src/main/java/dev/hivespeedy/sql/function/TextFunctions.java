package dev.hivespeedy.sql.function;

import static dev.hivespeedy.sql.function.BuiltIn.named;
import static dev.hivespeedy.sql.function.ByteParameters.binary;
import static dev.hivespeedy.sql.function.ByteParameters.data;
import static dev.hivespeedy.sql.function.Parameter.integer;
import static dev.hivespeedy.sql.function.Parameter.text;
import static dev.hivespeedy.sql.function.Result.INT;
import static dev.hivespeedy.sql.function.Result.STRING;

import dev.hivespeedy.sql.EvaluationException;
import dev.hivespeedy.sql.type.Term;
import dev.hivespeedy.sql.type.Types;
import dev.hivespeedy.table.DataType;
import dev.hivespeedy.table.DataType.ArrayType;
import dev.hivespeedy.table.DataType.CharType;
import dev.hivespeedy.table.DataType.Primitive;
import dev.hivespeedy.table.DataType.VarcharType;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.PrimitiveIterator;
import java.util.function.BinaryOperator;
import org.apache.commons.codec.language.Soundex;
import org.apache.commons.lang3.StringUtils;
import org.apache.commons.text.WordUtils;
import org.apache.commons.text.similarity.LevenshteinDistance;
import org.jspecify.annotations.Nullable;

/** The functions that measure, join and change whole texts. */
final class TextFunctions {
  private static final char[] BLANKS = " \t\n\013\f\r\034\035\036\037".toCharArray();

  private static final Parameter<Object> TEXT_OR_ARRAY =
      Parameter.of(
          "texts",
          "string or array",
          type -> {
            boolean isArray = type instanceof ArrayType;
            if (Types.isContainer(type instanceof ArrayType array ? array.element() : type)) {
              return null;
            }
            return isArray ? new ArrayType(Primitive.STRING) : Primitive.STRING;
          });

  static final List<BuiltIn> ALL =
      List.of(
          changingCase("lower", "lcase", (call, text) -> LetterCase.lower(text, call.budget())),
          changingCase("upper", "ucase", (call, text) -> LetterCase.upper(text)),
          named("initcap")
              .does("Gives each word's first letter in upper case, and the others in lower case.")
              .takes(
                  text("text"),
                  STRING,
                  (call, text) ->
                      WordUtils.capitalize(LetterCase.lower(text, call.budget()), BLANKS)),
          named("length")
              .does("Counts the characters of a text, or the bytes of a binary value.")
              .takes(binary("bytes"), INT, (call, bytes) -> bytes.capacity())
              .takes(text("text"), INT, (call, text) -> CodePoints.count(text)),
          named("character_length", "char_length")
              .does("Counts the characters of a text.")
              .differs("Hive may count spare bytes after a binary value, or fail on it.")
              .takes(text("text"), INT, (call, text) -> CodePoints.count(text)),
          named("octet_length")
              .does("Counts the bytes of a binary value, or of a text in UTF-8.")
              .differs("Hive may count spare bytes after a binary value, or fail on it.")
              .takes(data("value"), INT, (call, bytes) -> bytes.length),
          named("concat")
              .does("Joins texts, or binary values. It gives NULL if one of them is NULL.")
              .differs(
                  "Binary values stay binary. Hive reads them as UTF-8, which spoils other bytes.")
              .binds(
                  List.of(binary("bytes"), binary("more").repeated()),
                  "binary",
                  TextFunctions::concatBytes)
              .binds(List.of(text("texts").repeated()), "string", TextFunctions::concat),
          named("concat_ws")
              .does(
                  "Joins texts and the items of arrays with a separator. It skips an argument that"
                      + " is NULL, and writes an item that is NULL as `null`.")
              .takes(
                  text("separator"),
                  TEXT_OR_ARRAY.nullable().repeated(),
                  STRING,
                  TextFunctions::concatWithSeparator),
          trimming("trim", "both ends", true, true),
          trimming("ltrim", "the start", true, false),
          trimming("rtrim", "the end", false, true),
          padding("lpad", "start", (text, padding) -> padding + text),
          padding("rpad", "end", (text, padding) -> text + padding),
          named("repeat")
              .does("Repeats a text.")
              .takes(text("text"), integer("times"), STRING, TextFunctions::repeat),
          named("space")
              .does("Gives so many spaces.")
              .takes(integer("count"), STRING, (call, count) -> repeat(call, " ", count)),
          named("reverse")
              .does("Gives the characters in reverse order.")
              .takes(text("text"), STRING, (call, text) -> StringUtils.reverse(text)),
          named("translate")
              .does(
                  "Replaces each character of `from` by the one at its position in `to`, or"
                      + " removes it if `to` is shorter.")
              .takes(text("text"), text("from"), text("to"), STRING, TextFunctions::translate),
          named("quote")
              .does("Puts a text in single quotes, and a backslash before those within it.")
              .takes(text("text"), STRING, (call, text) -> "'" + text.replace("'", "\\'") + "'"),
          named("levenshtein")
              .does("Counts the insertions, removals and changes that turn one text into another.")
              .takes(text("a"), text("b"), INT, TextFunctions::levenshtein),
          named("soundex")
              .does("Gives a word's Soundex code, or NULL if it has a letter other than A to Z.")
              .takes(text("word"), STRING, (call, word) -> soundex(word)));

  private TextFunctions() {}

  private static BuiltIn changingCase(String name, String alias, BuiltIn.Body1<String> change) {
    return named(name, alias)
        .does("Gives the text in " + name + " case. A char or a varchar keeps its type.")
        .binds(
            List.of(text("text")),
            "string",
            call -> {
              Term changed =
                  call.computing(
                      Primitive.STRING, values -> change.apply(call, (String) values[0]));
              DataType written = call.written(0).type();
              return Types.isText(written) ? call.casts().convert(changed, written) : changed;
            });
  }

  private static Term concatBytes(Call call) {
    return call.computing(
        Primitive.BINARY,
        values -> {
          List<ByteBuffer> parts = new ArrayList<>(List.of((ByteBuffer) values[0]));
          ((List<?>) values[1]).forEach(part -> parts.add((ByteBuffer) part));
          long length = parts.stream().mapToLong(ByteBuffer::capacity).sum();
          call.checkLength(length);
          ByteBuffer joined = ByteBuffer.allocate((int) length);
          parts.forEach(part -> joined.put(part.duplicate()));
          return joined.rewind();
        });
  }

  private static Term concat(Call call) {
    Term joined = call.computing(Primitive.STRING, values -> join(call, "", (List<?>) values[0]));
    return call.casts().convert(joined, joinedType(call));
  }

  /** Chars give a char, and chars with varchars give a varchar, if the type can be long enough. */
  private static DataType joinedType(Call call) {
    int length = 0;
    boolean varies = false;
    for (int i = 0; i < call.arguments().size(); i++) {
      DataType type = call.written(i).type();
      if (type instanceof VarcharType varchar) {
        length += varchar.length();
        varies = true;
      } else if (type instanceof CharType fixed) {
        length += fixed.length();
      } else {
        return Primitive.STRING;
      }
      if (length > (varies ? VarcharType.MAX_LENGTH : CharType.MAX_LENGTH)) {
        return Primitive.STRING;
      }
    }
    return length == 0 ? Primitive.STRING : varies ? new VarcharType(length) : new CharType(length);
  }

  private static String concatWithSeparator(
      Call call, String separator, List<@Nullable Object> arguments) {
    List<Object> texts = new ArrayList<>(arguments.size());
    for (Object argument : arguments) {
      if (argument != null) {
        texts.add(argument instanceof List<?> items ? join(call, separator, items) : argument);
      }
    }
    return join(call, separator, texts);
  }

  private static String join(Call call, String separator, List<?> items) {
    String[] texts = new String[items.size()];
    long length = -separator.length();
    for (int i = 0; i < texts.length; i++) {
      texts[i] = String.valueOf(items.get(i));
      length += separator.length() + texts[i].length();
    }
    call.checkLength(length);
    call.budget().spend(Math.max(0, length));
    return String.join(separator, texts);
  }

  private static BuiltIn trimming(String name, String side, boolean atStart, boolean atEnd) {
    return named(name)
        .does("Removes spaces, or any of the characters, from " + side + " of a text.")
        .takes(
            text("text"),
            text("characters").orElse(" "),
            STRING,
            (call, text, characters) -> {
              int start = 0;
              int end = text.length();
              while (atStart && start < end && has(call, characters, text.codePointAt(start))) {
                start = text.offsetByCodePoints(start, 1);
              }
              while (atEnd && start < end && has(call, characters, text.codePointBefore(end))) {
                end = text.offsetByCodePoints(end, -1);
              }
              return text.substring(start, end);
            });
  }

  private static boolean has(Call call, String characters, int codePoint) {
    call.budget().spend(characters.length());
    return characters.indexOf(codePoint) >= 0;
  }

  private static BuiltIn padding(String name, String side, BinaryOperator<String> join) {
    return named(name)
        .does(
            "Fills a text up to a length at its %s, or cuts its end off. An empty filler gives NULL."
                .formatted(side))
        .differs(CodePoints.DIFFERENCE)
        .takes(
            text("text"),
            integer("length"),
            text("filler"),
            STRING,
            (call, text, length, filler) -> {
              if (filler.isEmpty()) {
                return null;
              }
              if (length < 0) {
                throw new EvaluationException("the length of " + name + " is negative");
              }
              long missing = length - CodePoints.count(text);
              if (missing <= 0) {
                return text.substring(0, CodePoints.index(text, length));
              }
              int size = CodePoints.count(filler);
              String rest = filler.substring(0, CodePoints.index(filler, missing % size));
              return join.apply(text, repeat(call, filler, missing / size) + rest);
            });
  }

  private static String repeat(Call call, String text, long times) {
    int count = (int) Math.max(0, Math.min(times, Integer.MAX_VALUE));
    call.checkLength((long) count * text.length());
    return text.repeat(count);
  }

  private static String translate(Call call, String text, String from, String to) {
    Map<Integer, String> replacements = new HashMap<>();
    PrimitiveIterator.OfInt targets = to.codePoints().iterator();
    from.codePoints()
        .forEachOrdered(
            source ->
                replacements.putIfAbsent(
                    source, targets.hasNext() ? Character.toString(targets.nextInt()) : ""));
    StringBuilder result = new StringBuilder(text.length());
    text.codePoints()
        .forEachOrdered(
            next -> {
              String replacement = replacements.get(next);
              if (replacement == null) {
                result.appendCodePoint(next);
              } else {
                result.append(replacement);
              }
            });
    return result.toString();
  }

  private static int levenshtein(Call call, String a, String b) {
    call.budget().spend((long) a.length() * b.length());
    return LevenshteinDistance.getDefaultInstance().apply(a, b);
  }

  private static @Nullable String soundex(String word) {
    try {
      return Soundex.US_ENGLISH.soundex(LetterCase.upper(word));
    } catch (IllegalArgumentException e) {
      return null;
    }
  }
}
