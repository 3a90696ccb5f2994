package dev.hivespeedy.ingest.plan;

import static org.assertj.core.api.Assertions.assertThat;

import dev.hivespeedy.catalog.CatalogException;
import dev.hivespeedy.ledger.Fixtures;
import dev.hivespeedy.table.Column;
import dev.hivespeedy.table.Delimiters;
import dev.hivespeedy.table.Encoding;
import dev.hivespeedy.table.Table;
import java.nio.file.Path;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class CatalogColumnsTest {
  private static final String REBUILD =
      "rebuilds: [{name: r, from: '2021-05-29', to: '2021-05-29'}]";

  private final List<CompletableFuture<Encoding>> asked = new ArrayList<>();
  private Table table = Fixtures.table(Path.of("/"));
  private Instant now = Instant.EPOCH;
  private final CatalogColumns cells = new CatalogColumns(unused -> ask(), () -> now);

  @Test
  void hasNoEncodingUntilTheCatalogAnswersAndKeepsThemThroughAnOutage() {
    assertThat(columns()).isEmpty();
    answer("a");
    assertThat(columns()).contains(List.of("a"));

    now = now.plusSeconds(60);
    columns();
    asked.get(1).completeExceptionally(new CatalogException("Down", null));
    assertThat(columns()).contains(List.of("a"));

    now = now.plusSeconds(5);
    columns();
    answer("a", "b");
    assertThat(columns()).contains(List.of("a", "b"));
    assertThat(asked).hasSize(3);
  }

  @Test
  void aNewRebuildWaitsForAnAnswerThatIsNewerThanIt() {
    columns();
    answer("a");
    columns();
    now = now.plusSeconds(60);
    columns();
    answer("a");

    table = Fixtures.table(Path.of("/"), REBUILD);

    assertThat(columns()).isEmpty();
    answer("a", "b");
    assertThat(columns()).contains(List.of("a", "b"));
  }

  private CompletableFuture<Encoding> ask() {
    asked.add(new CompletableFuture<>());
    return asked.get(asked.size() - 1);
  }

  private void answer(String... names) {
    List<Column> columns =
        Stream.of(names).map(name -> new Column(name, "int", List.of(name), null)).toList();
    asked
        .get(asked.size() - 1)
        .complete(table.encoding().complete(columns, Delimiters.DEFAULT, null));
  }

  private Optional<List<String>> columns() {
    return cells.encodingFor(table).map(it -> it.columns().stream().map(Column::name).toList());
  }
}
