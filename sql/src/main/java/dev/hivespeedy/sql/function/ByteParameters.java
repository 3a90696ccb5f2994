package dev.hivespeedy.sql.function;

import dev.hivespeedy.sql.type.Types;
import dev.hivespeedy.sql.type.Values;
import dev.hivespeedy.table.DataType.Primitive;
import java.nio.ByteBuffer;

/** The parameters of functions that work on bytes. */
final class ByteParameters {
  private ByteParameters() {}

  /** Takes binary alone, so that a later signature gets a text or a bare NULL. */
  static Parameter<ByteBuffer> binary(String name) {
    return Parameter.of(name, "binary", type -> type == Primitive.BINARY ? type : null);
  }

  /** Takes binary, and any other value but an array, a map or a struct as its text in UTF-8. */
  static Parameter<byte[]> data(String name) {
    return Parameter.of(
            name,
            "string or binary",
            type ->
                type == Primitive.BINARY ? type : Types.isContainer(type) ? null : Primitive.STRING)
        .prepared(Values::bytesOf);
  }
}
