package dev.hivespeedy.sql.function;

import static dev.hivespeedy.sql.function.BuiltIn.named;
import static dev.hivespeedy.sql.function.Parameter.text;
import static dev.hivespeedy.sql.function.Result.INT;
import static dev.hivespeedy.sql.function.Result.STRING;

import java.util.List;
import java.util.Locale;

/** The functions of text. */
final class TextFunctions {
  static final List<BuiltIn> ALL =
      List.of(
          named("lower", "lcase")
              .does("Gives the text in lower case.")
              .takes(text("text"), STRING, (call, text) -> text.toLowerCase(Locale.ROOT)),
          named("length")
              .does("Counts the code points of a text.")
              .takes(text("text"), INT, (call, text) -> text.codePointCount(0, text.length())),
          named("concat")
              .does("Joins texts.")
              .takes(text("text").repeated(), STRING, (call, texts) -> String.join("", texts)));

  private TextFunctions() {}
}
