package dev.hivespeedy.ingest.notifications;

import java.nio.BufferUnderflowException;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.List;

/**
 * Unpacks what the Kinesis Producer Library has put into one record: a magic number, a protobuf,
 * and its MD5.
 */
final class Aggregates {
  private static final int MAGIC = 0xF3899AC2;
  private static final int MD5_BYTES = 16;

  /** Of the aggregate's records, and also of each record's data. */
  private static final int FIELD = 3;

  private static final int VARINT = 0;
  private static final int LENGTH_DELIMITED = 2;

  private Aggregates() {}

  /** The record itself, unless it is a well-formed aggregate. */
  static List<byte[]> unpack(byte[] record) {
    int length = record.length - Integer.BYTES - MD5_BYTES;
    if (length < 0 || ByteBuffer.wrap(record).getInt() != MAGIC) {
      return List.of(record);
    }
    try {
      return values(ByteBuffer.wrap(record, Integer.BYTES, length)).stream()
          .flatMap(inner -> values(ByteBuffer.wrap(inner)).stream())
          .toList();
    } catch (BufferUnderflowException | IllegalArgumentException e) {
      return List.of(record);
    }
  }

  private static List<byte[]> values(ByteBuffer message) {
    List<byte[]> values = new ArrayList<>();
    while (message.hasRemaining()) {
      long tag = varint(message);
      long number = varint(message);
      if ((tag & 7) == VARINT) {
        continue;
      }
      if ((tag & 7) != LENGTH_DELIMITED || number < 0 || number > message.remaining()) {
        throw new IllegalArgumentException("Not a field of an aggregate");
      }
      byte[] value = new byte[(int) number];
      message.get(value);
      if (tag >>> 3 == FIELD) {
        values.add(value);
      }
    }
    return values;
  }

  private static long varint(ByteBuffer in) {
    long value = 0;
    for (int shift = 0; ; shift += 7) {
      byte next = in.get();
      value |= (next & 0x7FL) << shift;
      if (next >= 0) {
        return value;
      }
    }
  }
}
