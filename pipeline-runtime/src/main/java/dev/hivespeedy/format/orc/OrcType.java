package dev.hivespeedy.format.orc;

import dev.hivespeedy.api.Serde;
import dev.hivespeedy.format.chunk.FileType;
import dev.hivespeedy.format.chunk.TableFormat;
import dev.hivespeedy.table.Encoding;
import java.util.List;
import java.util.UUID;
import org.apache.orc.OrcFile;

/** Registers ORC with the pipeline. */
public final class OrcType implements FileType {

  @Override
  public TableFormat forBuild(Encoding encoding, UUID syncMarker) {
    return new OrcFormat(encoding);
  }

  @Override
  public List<String> magics() {
    return List.of(OrcFile.MAGIC);
  }

  @Override
  public long gatherBytes() {
    return 64 << 20;
  }

  @Override
  public HiveClasses hiveClasses(Serde serde) {
    String hive = "org.apache.hadoop.hive.ql.io.orc.";
    return new HiveClasses(hive + "OrcInputFormat", hive + "OrcOutputFormat", hive + "OrcSerde");
  }
}
