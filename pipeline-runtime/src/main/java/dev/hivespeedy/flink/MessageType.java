package dev.hivespeedy.flink;

import org.apache.flink.api.common.serialization.SerializerConfig;
import org.apache.flink.api.common.typeutils.TypeSerializer;
import org.apache.flink.api.java.typeutils.GenericTypeInfo;
import org.apache.flink.core.io.SimpleVersionedSerializerTypeSerializerProxy;

/**
 * Describes a record that one operator sends to another. Flink treats the record as opaque, and
 * serializes it as CBOR or with a given serializer, where the superclass would use Kryo.
 */
public final class MessageType<T> extends GenericTypeInfo<T> {
  private static final long serialVersionUID = 1L;

  private final TypeSerializer<T> serializer;

  public MessageType(Class<T> type) {
    // Aligned checkpoints never store a message, so the version of its format can stay at 1.
    this(
        type,
        new SimpleVersionedSerializerTypeSerializerProxy<>(() -> new CborSerializer<>(type, 1)));
  }

  public MessageType(Class<T> type, TypeSerializer<T> serializer) {
    super(type);
    this.serializer = serializer;
  }

  @Override
  public TypeSerializer<T> createSerializer(SerializerConfig config) {
    return serializer.duplicate();
  }
}
