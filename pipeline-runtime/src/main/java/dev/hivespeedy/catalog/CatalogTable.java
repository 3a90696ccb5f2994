package dev.hivespeedy.catalog;

import dev.hivespeedy.api.FileFormat;
import dev.hivespeedy.table.IcebergFields;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * A table as its catalog has it.
 *
 * @param fieldIds an Iceberg table's, as in {@link IcebergFields}
 */
public record CatalogTable(
    StorageInfo files,
    List<CatalogField> keys,
    Map<String, String> properties,
    Set<Trait> traits,
    Map<String, Integer> fieldIds) {
  public CatalogTable(
      StorageInfo files,
      List<CatalogField> keys,
      Map<String, String> properties,
      Set<Trait> traits) {
    this(files, keys, properties, traits, Map.of());
  }

  /** Empty if it is none that we know. A metastore's own word on an Iceberg table is a property. */
  public Optional<FileFormat> format() {
    return "iceberg".equalsIgnoreCase(properties.get("table_type"))
        ? Optional.of(FileFormat.ICEBERG)
        : HiveFiles.format(files);
  }

  /** What makes a table's readers expect something else than plain files in any order. */
  public enum Trait {
    VIEW("a view"),
    TRANSACTIONAL("transactional"),
    BUCKETED("bucketed"),
    SKEWED("skewed, with folders for its skewed values"),
    TRANSFORMED("partitioned by a transform or by a nested field"),
    REQUIRED_COLUMNS("an Iceberg table with required fields");

    final String words;

    Trait(String words) {
      this.words = words;
    }

    public static Set<Trait> of(
        @Nullable String type, Map<String, String> properties, int buckets, boolean subfolders) {
      Set<Trait> traits = EnumSet.noneOf(Trait.class);
      if (type != null && type.endsWith("VIEW")) {
        traits.add(VIEW);
      }
      if (Boolean.parseBoolean(properties.get("transactional"))) {
        traits.add(TRANSACTIONAL);
      }
      if (buckets > 0) {
        traits.add(BUCKETED);
      }
      if (subfolders) {
        traits.add(SKEWED);
      }
      return traits;
    }
  }

  /** What Hive gives the SerDe of these files: the table's properties count too, and win. */
  Map<String, String> serdeProperties(StorageInfo of) {
    Map<String, String> all = new HashMap<>(of.serdeProperties());
    all.putAll(properties);
    return all;
  }
}
