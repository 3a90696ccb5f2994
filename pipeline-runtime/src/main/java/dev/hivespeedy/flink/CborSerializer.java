package dev.hivespeedy.flink;

import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.dataformat.cbor.CBORFactory;
import dev.hivespeedy.ledger.LedgerException;
import dev.hivespeedy.ledger.model.StoredJson;
import java.io.IOException;
import java.io.Serializable;
import org.apache.flink.core.io.SimpleVersionedSerializer;

/**
 * Serializes a record as CBOR, with its fields' names, for Flink's state or for a message. It
 * refuses state of a newer version, and upgrades that of an older one if the record is {@link
 * Upgradable}.
 */
record CborSerializer<T>(Class<T> type, int version)
    implements SimpleVersionedSerializer<T>, Serializable {
  private static final ObjectMapper MAPPER = StoredJson.mapper(new CBORFactory());

  @Override
  public int getVersion() {
    return version;
  }

  @Override
  public byte[] serialize(T value) throws IOException {
    return MAPPER.writeValueAsBytes(value);
  }

  @Override
  public T deserialize(int writtenVersion, byte[] bytes) throws IOException {
    if (writtenVersion > version) {
      throw new LedgerException.NewerFormat("Flink's state", writtenVersion, version);
    }
    T value = MAPPER.readValue(bytes, type);
    return writtenVersion < version && value instanceof Upgradable old
        ? type.cast(old.upgradedFrom(writtenVersion))
        : value;
  }
}
