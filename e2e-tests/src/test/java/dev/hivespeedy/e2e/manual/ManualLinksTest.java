package dev.hivespeedy.e2e.manual;

import static org.assertj.core.api.Assertions.assertThat;

import dev.hivespeedy.e2e.servers.Project;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class ManualLinksTest {
  @Test
  void everyRelativeLinkLeadsToAFileAndItsHeading() {
    Stream<Shown> links =
        Page.all().flatMap(Page::links).filter(link -> !URI.create(link.text()).isAbsolute());

    assertThat(links).isNotEmpty().filteredOn(link -> !resolves(link)).isEmpty();
  }

  @Test
  void theReadmeListsEveryPage() {
    assertThat(Page.named("README.md").links().map(ManualLinksTest::target))
        .containsAll(Page.docs());
  }

  @Test
  void aMissingFileOrHeadingIsNoticed() {
    Shown readme = Shown.in(Project.root().resolve("README.md"));

    assertThat(Stream.of("docs/gone.md", "docs/storage.md#gone", "#gone").map(readme::with))
        .noneMatch(ManualLinksTest::resolves);
  }

  private static boolean resolves(Shown link) {
    String anchor = URI.create(link.text()).getFragment();
    return Files.exists(target(link))
        && (anchor == null || Page.at(target(link)).anchors().contains(anchor));
  }

  private static Path target(Shown link) {
    String path = URI.create(link.text()).getPath();
    return path.isEmpty() ? link.file() : link.file().resolveSibling(path).normalize();
  }
}
