package dev.hivespeedy.sql.function;

import static dev.hivespeedy.sql.function.BuiltIn.named;
import static dev.hivespeedy.sql.function.ByteParameters.data;
import static dev.hivespeedy.sql.function.Parameter.number;
import static dev.hivespeedy.sql.function.Parameter.text;
import static dev.hivespeedy.sql.function.Result.BINARY;
import static dev.hivespeedy.sql.function.Result.INT;
import static dev.hivespeedy.sql.function.Result.STRING;

import dev.hivespeedy.sql.EvaluationException;
import dev.hivespeedy.sql.type.Types;
import dev.hivespeedy.table.DataType.Primitive;
import java.nio.ByteBuffer;
import java.nio.CharBuffer;
import java.nio.charset.CharacterCodingException;
import java.nio.charset.Charset;
import java.security.GeneralSecurityException;
import java.util.HexFormat;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import javax.crypto.Cipher;
import javax.crypto.spec.SecretKeySpec;
import org.apache.commons.codec.binary.Base64;
import org.jspecify.annotations.Nullable;

/** The functions that turn characters, bytes and their codes into each other. */
final class EncodingFunctions {
  private static final Set<Integer> AES_KEY_BYTES = Set.of(16, 24, 32);
  private static final HexFormat HEX = HexFormat.of().withUpperCase();

  static final List<BuiltIn> ALL =
      List.of(
          named("ascii")
              .does("Gives the code point of the first character, or 0 for an empty text.")
              .differs("Beyond ASCII, Hive gives the first byte of UTF-8 as a negative number.")
              .takes(text("text"), INT, (call, text) -> text.isEmpty() ? 0 : text.codePointAt(0)),
          named("chr")
              .does("Gives the character with the code modulo 256, or `''` for a negative code.")
              .differs("Hive also gives `''` for many codes above 32,767.")
              .takes(
                  number("code"),
                  STRING,
                  (call, code) ->
                      code.doubleValue() < 0
                          ? ""
                          : Character.toString(Math.floorMod(code.longValue(), 256))),
          named("hex")
              .does("Writes an integer, a binary value or a text's UTF-8 in hexadecimal.")
              .takes(
                  Parameter.<Long>converting("number", Primitive.BIGINT, Types::isInteger),
                  STRING,
                  (call, number) -> Long.toHexString(number).toUpperCase(Locale.ROOT))
              .takes(data("value"), STRING, EncodingFunctions::hex),
          named("unhex")
              .does("Reads hexadecimal digits as bytes. Any other character gives NULL.")
              .differs("Hive also takes a sign before a digit, and digits beyond ASCII.")
              .takes(text("digits"), BINARY, (call, digits) -> unhex(digits)),
          named("base64")
              .does("Writes bytes in Base64, on one line.")
              .takes(data("value"), STRING, (call, bytes) -> Base64.encodeBase64String(bytes)),
          named("unbase64")
              .does("Reads Base64, also its variant for URLs. It skips any other character.")
              .takes(
                  text("text"), BINARY, (call, text) -> ByteBuffer.wrap(Base64.decodeBase64(text))),
          named("encode")
              .does("Encodes a text. A character that the charset lacks rejects the row.")
              .differs("If the charset is no constant, Hive writes `?` for such a character.")
              .takes(text("text"), charset(), BINARY, EncodingFunctions::encode),
          named("decode")
              .does("Decodes bytes. Bytes that are not valid in the charset reject the row.")
              .differs("If the charset is no constant, Hive writes U+FFFD for such bytes.")
              .takes(Parameter.bytes("bytes"), charset(), STRING, EncodingFunctions::decode),
          aes(
              "aes_encrypt",
              Cipher.ENCRYPT_MODE,
              "Encrypts with AES in ECB mode, so equal values stay equal. A key that has not 16, 24"
                  + " or 32 bytes gives NULL."),
          aes(
              "aes_decrypt",
              Cipher.DECRYPT_MODE,
              "Reverses `aes_encrypt`, or gives NULL if it cannot."));

  private EncodingFunctions() {}

  private static String hex(Call call, byte[] bytes) {
    call.checkLength(2L * bytes.length);
    return HEX.formatHex(bytes);
  }

  private static @Nullable ByteBuffer unhex(String digits) {
    return digits.chars().allMatch(HexFormat::isHexDigit)
        ? ByteBuffer.wrap(HEX.parseHex(digits.length() % 2 == 0 ? digits : "0" + digits))
        : null;
  }

  private static Parameter<Charset> charset() {
    return text("charset")
        .prepared(
            name -> {
              try {
                return Charset.forName(name);
              } catch (IllegalArgumentException e) {
                throw new IllegalArgumentException(
                    "write a name such as UTF-8, UTF-16BE or ISO-8859-1", e);
              }
            });
  }

  private static ByteBuffer encode(Call call, String text, Charset charset) {
    try {
      ByteBuffer bytes = charset.newEncoder().encode(CharBuffer.wrap(text));
      return ByteBuffer.allocate(bytes.remaining()).put(bytes).rewind();
    } catch (CharacterCodingException | UnsupportedOperationException e) {
      throw new EvaluationException("encode finds a character that its charset lacks");
    }
  }

  private static String decode(Call call, ByteBuffer bytes, Charset charset) {
    try {
      return charset.newDecoder().decode(bytes.duplicate()).toString();
    } catch (CharacterCodingException e) {
      throw new EvaluationException("decode finds bytes that are not valid in its charset");
    }
  }

  private static BuiltIn aes(String name, int mode, String description) {
    return named(name)
        .does(description)
        .takes(
            List.of(data("value"), data("key")),
            BINARY,
            call -> {
              Cipher cipher = newCipher();
              return values -> crypt(cipher, mode, (byte[]) values[0], (byte[]) values[1]);
            });
  }

  @SuppressWarnings("InsecureCryptoUsage") // Hive's functions are defined with this mode.
  private static Cipher newCipher() {
    try {
      return Cipher.getInstance("AES/ECB/PKCS5Padding");
    } catch (GeneralSecurityException e) {
      throw new IllegalStateException("Every JDK has AES", e);
    }
  }

  private static @Nullable ByteBuffer crypt(Cipher cipher, int mode, byte[] value, byte[] key) {
    if (!AES_KEY_BYTES.contains(key.length)) {
      return null;
    }
    try {
      cipher.init(mode, new SecretKeySpec(key, "AES"));
      return ByteBuffer.wrap(cipher.doFinal(value));
    } catch (GeneralSecurityException e) {
      return null;
    }
  }
}
