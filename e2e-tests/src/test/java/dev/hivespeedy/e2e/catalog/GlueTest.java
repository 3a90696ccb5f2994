package dev.hivespeedy.e2e.catalog;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Map.entry;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.fasterxml.jackson.databind.JsonNode;
import com.sun.net.httpserver.HttpServer;
import dev.hivespeedy.catalog.CatalogException;
import dev.hivespeedy.catalog.CatalogField;
import dev.hivespeedy.catalog.CatalogPartition;
import dev.hivespeedy.catalog.CatalogTable;
import dev.hivespeedy.catalog.Partitions;
import dev.hivespeedy.catalog.Registration;
import dev.hivespeedy.catalog.connect.Catalogs;
import dev.hivespeedy.catalog.iceberg.IcebergCatalog;
import dev.hivespeedy.e2e.servers.Moto;
import dev.hivespeedy.ledger.model.StoredJson;
import dev.hivespeedy.table.Table;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.nio.file.Files;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Function;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import software.amazon.awssdk.services.glue.GlueClient;
import software.amazon.awssdk.services.glue.model.TableInput;

/** Against moto; and against canned answers for what only Glue itself does. */
class GlueTest extends CatalogContract {
  private static final List<String> A = List.of("2021-05-29", "a");
  private static final List<String> B = List.of("2021-05-29", "b");

  private final List<JsonNode> requests = new CopyOnWriteArrayList<>();
  private HttpServer canned;

  @AfterEach
  void stop() {
    if (canned != null) {
      canned.stop(0);
    }
  }

  @Override
  String catalog(String database, String table) {
    Object endpoint =
        canned == null
            ? Moto.shared().endpoint()
            : "http://127.0.0.1:" + canned.getAddress().getPort();
    return "{glue: {endpoint: '%s', database: %s, table: %s}}".formatted(endpoint, database, table);
  }

  @ParameterizedTest
  @CsvSource({"ORC, orc", "Parquet, parquet", "RCFile,"})
  void aNewTableHasTheClassificationThatEtlJobsNeed(String format, String classification) {
    Table table = table("format: " + format, "columns: [{name: id, type: int}]");

    assertThat(entry(table).prepare(table).table().properties().get("classification"))
        .isEqualTo(classification);
  }

  @Test
  void keepsAllThatWeDoNotKnowOfATable() {
    GlueClient glue = Moto.shared().glue();
    TableInput input =
        TableInput.builder()
            .name(name)
            .owner("owner")
            .description("Actions")
            .retention(3)
            .storageDescriptor(
                files ->
                    files
                        .compressed(true)
                        .columns(column -> column.name("id").type("int").comment("Who")))
            .build();
    glue.createTable(request -> request.databaseName("default").tableInput(input));

    entry(table()).catalog().editProperty("mine", old -> "set");

    assertThat(glue.getTable(request -> request.databaseName("default").name(name)).table())
        .extracting("owner", "description", "retention", "storageDescriptor", "parameters")
        .containsExactly("owner", "Actions", 3, input.storageDescriptor(), Map.of("mine", "set"));
  }

  @ParameterizedTest
  @CsvSource({
    "InvalidInputException, BadPartition",
    "AccessDeniedException, Refused",
    "InternalServiceException, CatalogException",
    "OperationTimeoutException, CatalogException"
  })
  void anEntryCanFailInACallThatSucceeds(String code, String kind) throws IOException {
    CatalogTable table = prepare();
    List<CatalogPartition> both =
        registration(table, A.get(0), List.of("a", "b"), 1).changesTo(List.of()).add();
    String error =
        "{'PartitionValues':%1$s,'PartitionValueList':%1$s,'ErrorDetail':{'ErrorCode':'%2$s'}}"
            .formatted("['2021-05-29','b']", code);
    answer("{'Errors':[" + error + "]}");
    Partitions partitions = partitions(table);

    assertThat(
            List.<Runnable>of(
                () -> partitions.add(both),
                () -> partitions.update(both),
                () -> partitions.drop(List.of(A, B))))
        .allSatisfy(
            change ->
                assertThatThrownBy(change::run)
                    .matches(thrown -> thrown.getClass().getSimpleName().equals(kind), kind)
                    .hasMessageContainingAll("dt=2021-05-29/action=b", code));
  }

  @Test
  void staysWithinGluesBatchSizes() throws IOException {
    CatalogTable table = prepare();
    Registration many =
        registration(
            table, A.get(0), IntStream.range(0, 1001).mapToObj(Integer::toString).toList(), 1);
    answer("{}");

    partitions(table).find(many.values());
    partitions(table).add(many.changesTo(List.of()).add());
    partitions(table).update(many.changesTo(List.of()).add());
    partitions(table).drop(many.values());

    Map.of(
            "PartitionsToGet",
            1000,
            "PartitionInputList",
            100,
            "Entries",
            100,
            "PartitionsToDelete",
            25)
        .forEach(
            (list, most) ->
                assertThat(
                        requests.stream()
                            .mapToInt(request -> request.path(list).size())
                            .summaryStatistics())
                    .extracting("max", "sum")
                    .containsExactly(most, 1001L));
  }

  @Test
  void asksAgainForKeysThatWereNotProcessed() throws IOException {
    CatalogTable table = prepare();
    answer(
        "{'Partitions':[{'Values':['2021-05-29','a']}],'UnprocessedKeys':[{'Values':['2021-05-29','b']}]}",
        "{'Partitions':[{'Values':['2021-05-29','b']}]}");

    assertThat(partitions(table).find(List.of(A, B)))
        .extracting(CatalogPartition::values)
        .containsExactly(A, B);
  }

  @Test
  void samplesPastAnEmptyPage() throws IOException {
    answer(
        "{'Partitions':[],'NextToken':'next'}", "{'Partitions':[{'Values':['2021-05-29','a']}]}");

    assertThat(entry(table()).catalog().samplePartitions()).containsExactly(A);
  }

  @Test
  void halvesABatchThatIsTooLargeOrHasABadPartition() throws IOException {
    CatalogTable table = prepare();
    List<CatalogPartition> four =
        registration(table, A.get(0), List.of("a", "b", "c", "bad"), 1).changesTo(List.of()).add();
    List<String> added = new CopyOnWriteArrayList<>();
    answer(
        request -> {
          List<String> batch =
              request.findValues("Values").stream().map(values -> values.get(1).asText()).toList();
          if (batch.size() > 2 || batch.contains("bad")) {
            return "{'__type':'InvalidInputException'}";
          }
          added.addAll(batch);
          return "{}";
        });

    assertThatThrownBy(() -> partitions(table).add(four))
        .isInstanceOf(CatalogException.BadPartition.class)
        .hasMessageContaining("dt=2021-05-29/action=bad");
    assertThat(added).containsExactly("a", "b", "c");
  }

  @ParameterizedTest
  @CsvSource({
    "AccessDeniedException, not authorized, Grant glue:GetTable",
    "AccessDeniedException, Insufficient Lake Formation permission(s), role in Lake Formation",
    "GlueEncryptionException, denied, KMS key",
    "UnrecognizedClientException, invalid token, Check the credentials"
  })
  void namesTheRemedy(String code, String reason, String remedy) throws IOException {
    answer("{'__type':'%s','Message':'%s'}".formatted(code, reason));

    assertThatThrownBy(entry(table())::find).hasMessageContainingAll(code, reason, remedy);
  }

  @Test
  void anIcebergTableSurvivesAnUpdateThatTimesOutAndTakesEffect() throws IOException {
    IcebergCatalog catalog = icebergTableWhoseUpdatesGet("OperationTimeoutException", true);

    assertThatThrownBy(() -> catalog.editProperty("mine", old -> "set"))
        .isExactlyInstanceOf(CatalogException.class)
        .hasMessageContaining("OperationTimeoutException");

    assertThat(catalog.get().properties()).containsEntry("mine", "set");
  }

  @Test
  void aRefusedIcebergCommitLeavesNoMetadata() throws IOException {
    IcebergCatalog catalog = icebergTableWhoseUpdatesGet("AccessDeniedException", false);

    assertThatThrownBy(() -> catalog.editProperty("mine", old -> "set"))
        .isInstanceOf(CatalogException.Refused.class);

    assertThat(catalog.get().properties()).doesNotContainKey("mine");
    try (var files = Files.walk(folder)) {
      assertThat(files.filter(file -> file.toString().endsWith(".metadata.json"))).hasSize(1);
    }
  }

  private IcebergCatalog icebergTableWhoseUpdatesGet(String error, boolean takeEffect)
      throws IOException {
    var stored = new AtomicReference<JsonNode>();
    answer(
        request -> {
          JsonNode input = request.get("TableInput");
          if (input != null) {
            return stored.getAndUpdate(old -> old == null || takeEffect ? input : old) == null
                ? "{}"
                : "{'__type':'%s'}".formatted(error);
          }
          return stored.get() == null && request.has("DatabaseName")
              ? "{'__type':'EntityNotFoundException'}"
              : "{'Table':" + stored.get() + "}";
        });
    return IcebergTables.create(table().catalog(), folder);
  }

  @Test
  @Timeout(30)
  void icebergMetadataThatCannotBeReadIsRefusedAtOnce() throws IOException {
    answer(
        "{'Table':{'Parameters':{'table_type':'ICEBERG','metadata_location':'hdfs:/t/1.metadata.json'}}}");

    assertThatThrownBy(IcebergTables.open(table().catalog(), folder)::load)
        .isInstanceOf(CatalogException.Refused.class)
        .hasMessageContaining("hdfs:/t/1.metadata.json");
  }

  @ParameterizedTest
  @ValueSource(strings = {"InvalidInputException", "InvalidStateException"})
  void readsPastAnEmptyPageAndDoesWithoutAnExpressionThatIsRefused(String code) throws IOException {
    CatalogTable table = prepare();
    answer(
        "{'__type':'%s'}".formatted(code),
        "{'Partitions':[],'NextToken':'next'}",
        "{'Partitions':[{'Values':['2021-05-29','a']},{'Values':['2021-05-30','2021-05-29']}]}");

    assertThat(partitions(table).below(A.subList(0, 1)))
        .extracting(CatalogPartition::values)
        .containsExactly(A);
    assertThat(requests)
        .extracting(request -> request.has("Expression"))
        .containsExactly(true, false, false);
  }

  @Test
  void updatesATableOnlyAtTheVersionThatItRead() throws IOException {
    answer("{'Table':{'Name':'t','VersionId':'41'}}");

    entry(table()).catalog().editProperty("mine", old -> "set");

    assertThat(requests.get(1).path("VersionId").asText()).isEqualTo("41");
    assertThat(requests.get(1).path("SkipArchive").asBoolean()).isTrue();
  }

  @ParameterizedTest
  @ValueSource(strings = {"AccessDeniedException", "InternalServiceException"})
  void aTrialWhoseEntryFailsProvesNoRight(String code) throws IOException {
    List<CatalogField> keys = prepare().keys();
    answer(
        "{'Table':{'Name':'t'}}",
        "{'Errors':[{'PartitionValueList':['a','b'],'ErrorDetail':{'ErrorCode':'%s'}}]}"
            .formatted(code));

    assertThatThrownBy(
            Catalogs.hive(table().catalog())
                    .orElseThrow()
                    .permissionChecks(keys)
                    .get("update partitions")
                ::run)
        .hasMessageContaining(code);
  }

  /** From now on Glue gives these answers in turn, and the last again and again. */
  private void answer(String... bodies) throws IOException {
    answer(request -> bodies[Math.min(requests.size(), bodies.length) - 1]);
  }

  private void answer(Function<JsonNode, String> glue) throws IOException {
    canned = HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
    canned.createContext(
        "/",
        exchange -> {
          JsonNode request = StoredJson.MAPPER.readTree(exchange.getRequestBody());
          requests.add(request);
          String body = glue.apply(request).replace('\'', '"');
          exchange.sendResponseHeaders(body.contains("__type") ? 400 : 200, body.length());
          exchange.getResponseBody().write(body.getBytes(UTF_8));
          exchange.close();
        });
    canned.start();
  }
}
