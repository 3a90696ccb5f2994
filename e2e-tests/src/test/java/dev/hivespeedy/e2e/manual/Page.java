package dev.hivespeedy.e2e.manual;

import static java.util.stream.Collectors.joining;

import dev.hivespeedy.e2e.servers.Project;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.stream.Stream;
import org.commonmark.node.Code;
import org.commonmark.node.FencedCodeBlock;
import org.commonmark.node.Heading;
import org.commonmark.node.Image;
import org.commonmark.node.Link;
import org.commonmark.node.Node;
import org.commonmark.node.Text;
import org.commonmark.parser.Parser;

/** A Markdown file of the manual. */
record Page(Path file, Node document) {
  static Page at(Path file) {
    return new Page(file, Parser.builder().build().parse(Shown.in(file).text()));
  }

  static Page named(String name) {
    return at(Project.root().resolve(name));
  }

  static Stream<Page> all() {
    return Stream.concat(
        Stream.of(named("README.md"), named("CHANGELOG.md"), named("examples/README.md")),
        docs().stream().map(Page::at));
  }

  static List<Path> docs() {
    return files("docs", ".md");
  }

  static List<Path> examples() {
    return files("examples", ".yaml");
  }

  private static List<Path> files(String folder, String ending) {
    try (Stream<Path> files = Files.walk(Project.root().resolve(folder), 2)) {
      return files.filter(file -> file.toString().endsWith(ending)).sorted().toList();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  /** Where its links and images point. */
  Stream<Shown> links() {
    return Stream.concat(
            nodes(Link.class).map(Link::getDestination),
            nodes(Image.class).map(Image::getDestination))
        .map(this::shown);
  }

  /** Of its headings, as GitHub makes them. */
  List<String> anchors() {
    return nodes(Heading.class)
        .map(heading -> tree(heading).map(Page::words).collect(joining()))
        .map(title -> title.toLowerCase(Locale.ROOT).replaceAll("[^\\w -]", "").replace(' ', '-'))
        .toList();
  }

  Stream<Shown> blocks(String language) {
    return nodes(FencedCodeBlock.class)
        .filter(block -> block.getInfo().equals(language))
        .map(block -> shown(block.getLiteral()));
  }

  /** The lines of its shell blocks, without a prompt, and with continued ones joined. */
  Stream<Shown> commands() {
    return Stream.concat(
            blocks("sh").flatMap(block -> block.text().replace("\\\n", "").lines()),
            blocks("console")
                .flatMap(block -> block.text().lines())
                .filter(line -> line.startsWith("$ "))
                .map(line -> line.substring(2)))
        .map(this::shown);
  }

  /** What stands between backticks in its sentences and tables. */
  Stream<Shown> spans() {
    return nodes(Code.class).map(code -> shown(code.getLiteral()));
  }

  private Shown shown(String text) {
    return new Shown(file, text);
  }

  private <T extends Node> Stream<T> nodes(Class<T> kind) {
    return tree(document).filter(kind::isInstance).map(kind::cast);
  }

  private static Stream<Node> tree(Node node) {
    Stream<Node> children = Stream.iterate(node.getFirstChild(), Objects::nonNull, Node::getNext);
    return Stream.concat(Stream.of(node), children.flatMap(Page::tree));
  }

  private static String words(Node node) {
    if (node instanceof Code code) {
      return code.getLiteral();
    }
    return node instanceof Text text ? text.getLiteral() : "";
  }
}
