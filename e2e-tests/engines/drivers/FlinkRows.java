import java.util.ArrayList;
import java.util.List;
import java.util.Properties;
import java.util.stream.Stream;
import org.apache.flink.api.common.functions.OpenContext;
import org.apache.flink.api.common.functions.RichMapFunction;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.hive.common.FileUtils;
import org.apache.hadoop.hive.serde2.JsonSerDe;
import org.apache.hadoop.hive.serde2.SerDeException;
import org.apache.hadoop.hive.serde2.columnar.LazyBinaryColumnarSerDe;
import org.apache.hadoop.hive.serde2.objectinspector.ObjectInspector;
import org.apache.hadoop.hive.serde2.objectinspector.ObjectInspectorFactory;
import org.apache.hadoop.hive.serde2.objectinspector.StructField;
import org.apache.hadoop.hive.serde2.objectinspector.StructObjectInspector;
import org.apache.hadoop.io.Text;
import org.apache.hadoop.io.Writable;

/**
 * Reads a line with Hive's JsonSerDe, and spells its cells with the table's SerDe. The job's
 * settings are those of the raw table's SerDe, and lists with commas: {@code from} (a dotted path
 * for each column), {@code keys} and {@code keys.from}.
 */
final class FlinkRows extends RichMapFunction<String, FlinkRows.Row> {
  /** The cells are overwritten by the next row's, so the sink must be chained. */
  record Row(String partition, Writable cells) {}

  /** The way from a record to one of its values. */
  private record Way(List<StructObjectInspector> structs, List<StructField> fields) {
    static Way of(ObjectInspector record, String path) {
      var way = new Way(new ArrayList<>(), new ArrayList<>());
      for (String name : path.split("\\.")) {
        var struct = (StructObjectInspector) (way.fields.isEmpty() ? record : way.end());
        way.structs.add(struct);
        way.fields.add(struct.getStructFieldRef(name));
      }
      return way;
    }

    ObjectInspector end() {
      return fields.get(fields.size() - 1).getFieldObjectInspector();
    }

    Object follow(Object record) {
      Object value = record;
      for (int i = 0; i < fields.size(); i++) {
        value = structs.get(i).getStructFieldData(value, fields.get(i));
      }
      return value;
    }
  }

  private final Properties job;
  private transient JsonSerDe json;
  private transient LazyBinaryColumnarSerDe columnar;
  private transient ObjectInspector inspector;
  private transient List<Way> columns;
  private transient List<Way> keys;
  private transient List<String> keyNames;
  private transient Text text;

  FlinkRows(Properties job) {
    this.job = job;
  }

  @Override
  public void open(OpenContext context) throws SerDeException {
    text = new Text();
    json = new JsonSerDe();
    json.initialize(new Configuration(false), job, null);
    columns = ways("from");
    keys = ways("keys.from");
    keyNames = list("keys").toList();
    List<ObjectInspector> cells = columns.stream().map(Way::end).toList();
    List<String> names =
        Stream.iterate(0, i -> i + 1).limit(cells.size()).map(i -> "c" + i).toList();
    inspector = ObjectInspectorFactory.getStandardStructObjectInspector(names, cells);
    var table = new Properties();
    table.setProperty("columns", String.join(",", names));
    table.setProperty(
        "columns.types",
        String.join(":", cells.stream().map(ObjectInspector::getTypeName).toList()));
    columnar = new LazyBinaryColumnarSerDe();
    columnar.initialize(new Configuration(false), table, null);
  }

  private Stream<String> list(String setting) {
    return Stream.of(job.getProperty(setting).split(",")).filter(item -> !item.isEmpty());
  }

  private List<Way> ways(String setting) throws SerDeException {
    ObjectInspector record = json.getObjectInspector();
    return list(setting).map(path -> Way.of(record, path)).toList();
  }

  @Override
  public Row map(String line) throws SerDeException {
    text.set(line);
    Object record = json.deserialize(text);
    Object[] cells = new Object[columns.size()];
    for (int i = 0; i < cells.length; i++) {
      cells[i] = columns.get(i).follow(record);
    }
    List<String> values = new ArrayList<>();
    for (Way key : keys) {
      Object value = key.follow(record);
      values.add(value == null ? null : value.toString());
    }
    return new Row(FileUtils.makePartName(keyNames, values), columnar.serialize(cells, inspector));
  }
}
