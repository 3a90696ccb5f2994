package dev.hivespeedy.e2e.promises;

import static java.util.Map.entry;

import com.fasterxml.jackson.annotation.JsonSubTypes;
import com.fasterxml.jackson.annotation.JsonTypeInfo;
import com.fasterxml.jackson.databind.BeanDescription;
import com.fasterxml.jackson.databind.JavaType;
import com.fasterxml.jackson.databind.introspect.BeanPropertyDefinition;
import dev.hivespeedy.ledger.Json;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.apache.commons.lang3.ClassUtils;

/**
 * The fields of every record that is stored or served. Readers pass over a field that they do not
 * know, so a renamed one would be read as null or 0, without an error.
 */
final class FieldNames {
  /** The classes may move, since no name of theirs is stored. */
  private static final Map<String, String> RECORDS =
      Map.ofEntries(
          entry("ledger/origin", "ledger.Origin"),
          entry("ledger/epochs", "ledger.Epoch"),
          entry("ledger/start", "ledger.Build"),
          entry("ledger/log", "ledger.LogRecord"),
          entry("ledger/work", "ledger.WorkRecord"),
          entry("ledger/commits", "ledger.Verdict"),
          entry("ledger/markers", "ledger.Marker"),
          entry("ledger/outcomes", "ledger.Outcome"),
          entry("ledger/receipts", "ledger.Receipts"),
          entry("ledger/notes", "ledger.Note"),
          entry("ledger/days", "store.Upload"),
          entry("state/intakes", "ingest.Intake$Saved"),
          entry("state/work", "ingest.WorkItem"),
          entry("state/partitions", "ingest.Stager$Saved"),
          entry("state/recordings", "ingest.Recording$Saved"),
          entry("_SUCCESS", "ledger.Success"),
          entry("day/_SUCCESS", "commit.DayMarker$Content"),
          entry("hivespeedy.committed", "catalog.Committed"),
          entry("reject", "staged.Reject"),
          entry("/status", "api.PipelineStatus"));

  private final List<String> lines = new ArrayList<>();

  private FieldNames() {}

  static List<String> today() throws ClassNotFoundException {
    var names = new FieldNames();
    for (var record : RECORDS.entrySet()) {
      names.add(
          record.getKey() + " ",
          Json.MAPPER.constructType(Class.forName("dev.hivespeedy." + record.getValue())));
    }
    return names.lines;
  }

  private void add(String path, JavaType type) {
    Class<?> raw = type.getRawClass();
    BeanDescription bean = Json.MAPPER.getSerializationConfig().introspect(type);
    if (type.isContainerType()) {
      add(path + (type.isMapLikeType() ? "{}" : "[]"), type.getContentType());
    } else if (raw.isAnnotationPresent(JsonSubTypes.class)) {
      String tag = raw.getAnnotation(JsonTypeInfo.class).property();
      for (JsonSubTypes.Type kind : raw.getAnnotation(JsonSubTypes.class).value()) {
        lines.add(path + "." + tag + " may be " + kind.name());
        add(path + "(" + kind.name() + ")", Json.MAPPER.constructType(kind.value()));
      }
    } else if (raw.isEnum()) {
      for (Object value : raw.getEnumConstants()) {
        lines.add(path + " may be " + Json.MAPPER.valueToTree(value).asText());
      }
    } else if (bean.findJsonValueAccessor() != null) {
      add(path, bean.findJsonValueAccessor().getType());
    } else if (raw.getName().startsWith("dev.hivespeedy.")) {
      bean.findProperties().stream()
          .filter(BeanPropertyDefinition::couldSerialize)
          .forEach(field -> add(path + "." + field.getName(), field.getPrimaryType()));
    } else {
      lines.add(path + " is " + ClassUtils.primitiveToWrapper(raw).getSimpleName());
    }
  }
}
