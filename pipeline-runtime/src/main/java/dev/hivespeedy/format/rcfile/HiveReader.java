package dev.hivespeedy.format.rcfile;

import static java.util.stream.Collectors.joining;

import dev.hivespeedy.format.value.TypedColumn;
import dev.hivespeedy.table.Delimiters;
import dev.hivespeedy.table.Encoding;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Properties;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.RawLocalFileSystem;
import org.apache.hadoop.hive.ql.io.RCFile;
import org.apache.hadoop.hive.ql.io.RCFileRecordReader;
import org.apache.hadoop.hive.serde.serdeConstants;
import org.apache.hadoop.hive.serde2.AbstractSerDe;
import org.apache.hadoop.hive.serde2.SerDeException;
import org.apache.hadoop.hive.serde2.columnar.BytesRefArrayWritable;
import org.apache.hadoop.hive.serde2.columnar.ColumnarSerDe;
import org.apache.hadoop.hive.serde2.columnar.LazyBinaryColumnarSerDe;
import org.apache.hadoop.hive.serde2.objectinspector.StructField;
import org.apache.hadoop.hive.serde2.objectinspector.StructObjectInspector;
import org.apache.hadoop.io.LongWritable;
import org.apache.hadoop.io.Text;
import org.apache.hadoop.mapred.FileSplit;
import org.jspecify.annotations.Nullable;

/** Reads a table file with Hive's record reader and SerDe, which share no code with our writer. */
final class HiveReader {
  private final List<TypedColumn> columns;
  private final Encoding encoding;
  private final PlainValues plain;
  private final Configuration settings = ZstdReadCodec.newSettings();

  HiveReader(List<TypedColumn> columns, Encoding encoding) {
    this.columns = columns;
    this.encoding = encoding;
    plain = new PlainValues(new StoredTimes(encoding.timestampZone()));
    // With this cache a split would start where the last one ended, and would not search for its
    // sync marker as it must on a cluster.
    settings.setBoolean("hive.exec.rcfile.use.sync.cache", false);
  }

  void read(Path file, long splitBytes, Consumer<List<@Nullable Object>> rows) {
    if (splitBytes <= 0) {
      throw new IllegalArgumentException("splitBytes must be positive, not " + splitBytes);
    }
    try (RawLocalFileSystem local = new RawLocalFileSystem()) {
      local.initialize(local.getUri(), settings);
      AbstractSerDe cells = newSerDe();
      LocalPath path = new LocalPath(file, local);
      long size = Files.size(file);
      for (long start = 0, length; start < size; start += length) {
        length = Math.min(splitBytes, size - start);
        readSplit(new FileSplit(path, start, length, new String[0]), cells, rows);
      }
    } catch (IOException | SerDeException e) {
      throw unreadable(file, e);
    }
  }

  int columnsIn(Path file) {
    try (RawLocalFileSystem local = new RawLocalFileSystem()) {
      local.initialize(local.getUri(), settings);
      var reader = new RCFile.Reader(local, new LocalPath(file, local), settings);
      try {
        return Integer.parseInt(
            reader.getMetadataValueOf(new Text(RCFile.COLUMN_NUMBER_METADATA_STR)).toString());
      } finally {
        reader.close();
      }
    } catch (IOException e) {
      throw unreadable(file, e);
    }
  }

  private static UncheckedIOException unreadable(Path file, Exception cause) {
    return new UncheckedIOException(
        new IOException("Hive cannot read " + file + ": " + cause, cause));
  }

  private AbstractSerDe newSerDe() throws SerDeException {
    Properties table = new Properties();
    table.setProperty(
        "columns", IntStream.range(0, columns.size()).mapToObj(i -> "c" + i).collect(joining(",")));
    table.setProperty(
        "columns.types",
        columns.stream()
            .map(column -> PlainValues.typeToRead(column.type(), encoding.serde()))
            .collect(joining(":")));
    AbstractSerDe cells =
        switch (encoding.serde()) {
          case LAZY_BINARY_COLUMNAR -> new LazyBinaryColumnarSerDe();
          case COLUMNAR -> {
            describe(encoding.delimiters(), table);
            yield new ColumnarSerDe();
          }
        };
    cells.initialize(settings, table);
    return cells;
  }

  /**
   * Puts the delimiters into the table properties. Hive reads a number there as the byte of that
   * value.
   */
  private static void describe(Delimiters delimiters, Properties table) {
    table.setProperty(serdeConstants.COLLECTION_DELIM, Byte.toString(delimiters.collection()));
    table.setProperty(serdeConstants.MAPKEY_DELIM, Byte.toString(delimiters.mapKey()));
    table.setProperty(serdeConstants.SERIALIZATION_NULL_FORMAT, delimiters.nullText());
    if (delimiters.escape() != null) {
      table.setProperty(serdeConstants.ESCAPE_CHAR, delimiters.escape().toString());
    }
  }

  private void readSplit(
      FileSplit split, AbstractSerDe cells, Consumer<List<@Nullable Object>> rows)
      throws IOException, SerDeException {
    StructObjectInspector inspector = (StructObjectInspector) cells.getObjectInspector();
    List<? extends StructField> fields = inspector.getAllStructFieldRefs();
    try (RCFileRecordReader<?, ?> reader = new RCFileRecordReader<>(settings, split)) {
      LongWritable number = new LongWritable();
      BytesRefArrayWritable stored = new BytesRefArrayWritable();
      while (reader.next(number, stored)) {
        Object struct = cells.deserialize(stored);
        List<@Nullable Object> row = new ArrayList<>(fields.size());
        for (int i = 0; i < fields.size(); i++) {
          Object cell = inspector.getStructFieldData(struct, fields.get(i));
          row.add(plain.of(cell, fields.get(i).getFieldObjectInspector(), columns.get(i).type()));
        }
        rows.accept(row);
      }
    }
  }

  /**
   * A path that brings its own file system. Hadoop's look-up would log in a user, and choose one
   * that wants checksum files and cannot take a name with a colon.
   */
  private static final class LocalPath extends org.apache.hadoop.fs.Path {
    private final FileSystem local;

    LocalPath(Path file, FileSystem local) {
      super(file.toUri());
      this.local = local;
    }

    @Override
    public FileSystem getFileSystem(Configuration unused) {
      return local;
    }
  }
}
