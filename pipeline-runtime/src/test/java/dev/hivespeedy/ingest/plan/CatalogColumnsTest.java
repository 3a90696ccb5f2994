package dev.hivespeedy.ingest.plan;

import static org.assertj.core.api.Assertions.assertThat;

import dev.hivespeedy.catalog.CatalogException;
import dev.hivespeedy.ledger.Fixtures;
import dev.hivespeedy.table.Column;
import dev.hivespeedy.table.Delimiters;
import dev.hivespeedy.table.Table;
import java.nio.file.Path;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class CatalogColumnsTest {
  private static final String REBUILD =
      "rebuilds: [{name: r, from: '2021-05-29', to: '2021-05-29'}]";

  private final List<CompletableFuture<Table>> asked = new ArrayList<>();
  private Table table = Fixtures.table(Path.of("/"));
  private Instant now = Instant.EPOCH;
  private final CatalogColumns cells = new CatalogColumns(() -> table, unused -> ask(), () -> now);

  @Test
  void hasNoColumnsUntilTheCatalogAnswersAndKeepsThemThroughAnOutage() {
    assertThat(columns()).isEmpty();
    answer("a");
    assertThat(columns()).containsExactly("a");

    now = now.plusSeconds(60);
    columns();
    asked.get(1).completeExceptionally(new CatalogException("Down", null));
    assertThat(columns()).containsExactly("a");

    now = now.plusSeconds(5);
    columns();
    answer("a", "b");
    assertThat(columns()).containsExactly("a", "b");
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
    assertThat(columns()).containsExactly("a", "b");
  }

  private CompletableFuture<Table> ask() {
    asked.add(new CompletableFuture<>());
    return asked.get(asked.size() - 1);
  }

  private void answer(String... names) {
    List<Column> columns =
        Stream.of(names).map(name -> new Column(name, "int", List.of(name), null)).toList();
    asked
        .get(asked.size() - 1)
        .complete(table.with(table.encoding().withCells(columns, Delimiters.DEFAULT)));
  }

  private List<String> columns() {
    return cells.get().encoding().columns().stream().map(Column::name).toList();
  }
}
