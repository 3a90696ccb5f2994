package dev.hivespeedy.catalog.hadoop;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.hivespeedy.catalog.CatalogException;
import dev.hivespeedy.catalog.iceberg.StoreIo;
import dev.hivespeedy.store.Store;
import dev.hivespeedy.store.StoredFile;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.apache.commons.lang3.math.NumberUtils;
import org.apache.iceberg.LocationProviders;
import org.apache.iceberg.TableMetadata;
import org.apache.iceberg.TableMetadataParser;
import org.apache.iceberg.TableOperations;
import org.apache.iceberg.exceptions.CommitFailedException;
import org.apache.iceberg.io.FileIO;
import org.apache.iceberg.io.LocationProvider;
import org.jspecify.annotations.Nullable;

/**
 * A table in the layout of Iceberg's Hadoop catalog, where the current metadata is the file with
 * the highest version number. Iceberg's own class claims a number with a rename, which is unsafe on
 * S3. This class claims it with put-if-absent.
 */
public final class HadoopOperations implements TableOperations {
  private static final String FOLDER = "metadata/";
  private static final String HINT = FOLDER + "version-hint.text";
  private static final String EXTENSION = ".metadata.json";
  private static final Pattern VERSION =
      Pattern.compile(FOLDER + "v(\\d{1,9})(\\.gz)?\\.metadata\\.json");

  private final StoreIo io;
  private final Store store;
  private final String location;
  private @Nullable TableMetadata current;
  private int version;

  public HadoopOperations(String location, StoreIo io) {
    this.io = io;
    this.store = io.table();
    this.location = location;
  }

  @Override
  public @Nullable TableMetadata current() {
    return current == null ? refresh() : current;
  }

  @Override
  public @Nullable TableMetadata refresh() {
    int newest = hint();
    Optional<String> key = fileOf(newest);
    if (key.isEmpty()) {
      newest = listed();
      key = fileOf(newest);
    }
    // The hint can be behind: a writer updates it after the commit, and may die before that.
    for (Optional<String> next = fileOf(newest + 1); next.isPresent(); next = fileOf(newest + 1)) {
      key = next;
      newest++;
    }
    if (newest != version || current == null) {
      current = key.map(found -> TableMetadataParser.read(io, location + "/" + found)).orElse(null);
      version = newest;
    }
    return current;
  }

  private int hint() {
    return store
        .get(HINT)
        .map(text -> NumberUtils.toInt(new String(text, UTF_8).strip()))
        .orElse(0);
  }

  private Optional<String> fileOf(int number) {
    return Stream.of("", ".gz")
        .map(codec -> FOLDER + "v" + number + codec + EXTENSION)
        .filter(key -> store.head(key).isPresent())
        .findFirst();
  }

  private int listed() {
    List<String> keys =
        store.list(FOLDER).map(StoredFile::key).filter(key -> key.endsWith(EXTENSION)).toList();
    int newest =
        keys.stream()
            .map(VERSION::matcher)
            .filter(Matcher::matches)
            .mapToInt(name -> Integer.parseInt(name.group(1)))
            .max()
            .orElse(0);
    if (newest == 0 && !keys.isEmpty()) {
      throw new CatalogException.Refused(
          "%s holds an Iceberg table that belongs to a catalog. Name that catalog."
              .formatted(store.location()),
          null);
    }
    return newest;
  }

  @Override
  public void commit(@Nullable TableMetadata base, TableMetadata next) {
    boolean isNewest = Objects.equals(base, refresh());
    int number = version + 1;
    byte[] bytes = TableMetadataParser.toJson(next).getBytes(UTF_8);
    if (!isNewest
        || !Arrays.equals(bytes, store.putIfAbsent(FOLDER + "v" + number + EXTENSION, bytes))) {
      throw new CommitFailedException("Another commit has come first");
    }
    if (hint() < number) {
      store.put(HINT, ByteBuffer.wrap(Integer.toString(number).getBytes(UTF_8)));
    }
  }

  @Override
  public FileIO io() {
    return io;
  }

  @Override
  public String metadataFileLocation(String name) {
    return location + "/" + FOLDER + name;
  }

  @Override
  public LocationProvider locationProvider() {
    return LocationProviders.locationsFor(location, Map.of());
  }
}
