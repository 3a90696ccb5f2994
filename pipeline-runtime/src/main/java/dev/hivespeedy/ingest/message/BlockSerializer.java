package dev.hivespeedy.ingest.message;

import dev.hivespeedy.format.Partition;
import dev.hivespeedy.ledger.model.BuildId;
import java.io.IOException;
import org.apache.flink.api.common.typeutils.SimpleTypeSerializerSnapshot;
import org.apache.flink.api.common.typeutils.TypeSerializerSnapshot;
import org.apache.flink.api.common.typeutils.base.TypeSerializerSingleton;
import org.apache.flink.core.memory.DataInputView;
import org.apache.flink.core.memory.DataOutputView;

/**
 * Serializes a {@link Block} field by field. Every record of the table travels in a block, and
 * CBOR, which the other messages use, would copy its bytes several times.
 */
public final class BlockSerializer extends TypeSerializerSingleton<Block> {
  private static final long serialVersionUID = 1L;

  @Override
  public void serialize(Block block, DataOutputView out) throws IOException {
    out.writeInt(block.frame().length);
    out.write(block.frame());
    out.writeInt(block.writer());
    out.writeUTF(block.build().toString());
    out.writeUTF(block.partition().path());
    out.writeInt(block.records());
    out.writeInt(block.jsonBytes());
  }

  @Override
  public Block deserialize(DataInputView in) throws IOException {
    byte[] frame = new byte[in.readInt()];
    in.readFully(frame);
    return new Block(
        in.readInt(),
        BuildId.parse(in.readUTF()),
        new Partition(in.readUTF()),
        in.readInt(),
        in.readInt(),
        frame);
  }

  @Override
  public Block deserialize(Block reuse, DataInputView in) throws IOException {
    return deserialize(in);
  }

  @Override
  public void copy(DataInputView in, DataOutputView out) throws IOException {
    serialize(deserialize(in), out);
  }

  @Override
  public Block copy(Block block) {
    return block;
  }

  @Override
  public Block copy(Block block, Block reuse) {
    return block;
  }

  @Override
  public Block createInstance() {
    throw new UnsupportedOperationException("There is no empty block");
  }

  @Override
  public boolean isImmutableType() {
    return true;
  }

  @Override
  public int getLength() {
    return -1;
  }

  @Override
  public TypeSerializerSnapshot<Block> snapshotConfiguration() {
    return new SimpleTypeSerializerSnapshot<>(BlockSerializer::new) {};
  }
}
