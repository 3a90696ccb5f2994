package dev.hivespeedy.e2e.promises;

import com.fasterxml.jackson.core.JsonPointer;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.fasterxml.jackson.dataformat.yaml.YAMLMapper;
import dev.hivespeedy.cli.run.StoreAccessCheck;
import dev.hivespeedy.e2e.servers.Minio;
import dev.hivespeedy.flink.ResourceText;
import dev.hivespeedy.flink.SettledResource;
import dev.hivespeedy.ledger.PeriodLedger;
import dev.hivespeedy.pipeline.PipelineStores;
import dev.hivespeedy.table.Period;
import dev.hivespeedy.table.Table;
import java.io.IOException;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;

/** A resource whose bucket, empty at first, is on the tests' MinIO. */
final class TableOnMinio {
  private static final ObjectMapper YAML = new YAMLMapper();

  private final ObjectNode resource;
  private final Path file;
  private final Bucket bucket;

  TableOnMinio(String yaml, Path workFolder) throws IOException {
    resource = (ObjectNode) YAML.readTree(yaml);
    file = Files.createDirectories(workFolder).resolve("table.yaml");
    bucket = Bucket.empty(URI.create(resource.at("/spec/table/location").asText()).getHost());
    reachAt(Minio.shared().endpoint());
    resource.withObject("/spec/flink").put("stateLocation", workFolder.resolve("flink").toString());
    save();
  }

  /** Edits a field below {@code spec}, such as {@code lateFiles.wait}. */
  TableOnMinio set(String path, String yaml) throws IOException {
    JsonPointer field = JsonPointer.compile("/spec/" + path.replace('.', '/'));
    resource.withObject(field.head()).set(field.last().getMatchingProperty(), YAML.readTree(yaml));
    save();
    return this;
  }

  void reachAt(URI endpoint) throws IOException {
    set("s3", "{endpoint: '%s', region: us-east-1, pathStyleAccess: true}".formatted(endpoint));
  }

  private void save() throws IOException {
    YAML.writeValue(file.toFile(), resource);
  }

  /** Without the server and the folder, which are this machine's. */
  void saveAs(Path copy) throws IOException {
    ObjectNode portable = resource.deepCopy();
    portable.withObject("/spec").remove("s3");
    portable.withObject("/spec/flink").remove("stateLocation");
    YAML.writeValue(copy.toFile(), portable);
  }

  Path file() {
    return file;
  }

  Bucket bucket() {
    return bucket;
  }

  SettledResource resource() throws IOException {
    return ResourceText.read(file).settled();
  }

  Table table() throws IOException {
    return resource().table();
  }

  PeriodLedger ledger(Period period) throws IOException {
    return storage().ledger().period(period);
  }

  /** As a command that only reads finds it. */
  PipelineStores storage() throws IOException {
    return StoreAccessCheck.open(table());
  }

  Period first() {
    return Period.parse(resource.at("/spec/startFrom").asText());
  }

  Period second() throws IOException {
    return table().partitioning().calendar().next(first());
  }
}
