package dev.hivespeedy.ingest;

import dev.hivespeedy.format.Partition;
import dev.hivespeedy.ledger.BuildId;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.Arrays;
import org.apache.flink.core.io.SimpleVersionedSerializer;
import org.apache.flink.core.memory.DataInputDeserializer;
import org.apache.flink.core.memory.DataOutputSerializer;

/** Every byte of the table travels in a block, and CBOR would copy it several times. */
record BlockSerializer() implements SimpleVersionedSerializer<Block> {
  @Override
  public int getVersion() {
    return 1;
  }

  @Override
  public byte[] serialize(Block block) throws IOException {
    var head = new DataOutputSerializer(128);
    head.writeInt(block.writer());
    head.writeUTF(block.build().toString());
    head.writeUTF(block.partition().path());
    head.writeInt(block.records());
    head.writeInt(block.jsonBytes());
    return ByteBuffer.allocate(head.length() + block.frame().length)
        .put(head.wrapAsByteBuffer())
        .put(block.frame())
        .array();
  }

  @Override
  public Block deserialize(int version, byte[] bytes) throws IOException {
    var in = new DataInputDeserializer(bytes);
    return new Block(
        in.readInt(),
        BuildId.parse(in.readUTF()),
        new Partition(in.readUTF()),
        in.readInt(),
        in.readInt(),
        Arrays.copyOfRange(bytes, in.getPosition(), bytes.length));
  }
}
