package dev.hivespeedy.udf;

import java.io.File;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.URL;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.stream.Stream;
import java.util.zip.ZipFile;
import org.apache.commons.lang3.StringUtils;
import org.jspecify.annotations.Nullable;

/** The jars that {@code SPEEDY_UDF_PATH} names. They are listed once, when first needed. */
final class UdfPath {
  static final String VARIABLE = "SPEEDY_UDF_PATH";

  private final String value;
  private final List<URL> jars = new ArrayList<>();

  /** Why entries gave no jar. That matters only if a class is missing. */
  private final List<String> faults = new ArrayList<>();

  private @Nullable ClassLoader loader;

  UdfPath(@Nullable String value) {
    this.value = Objects.requireNonNullElse(value, "");
  }

  synchronized ClassLoader loader() {
    if (loader == null) {
      for (String entry : StringUtils.split(value, File.pathSeparatorChar)) {
        // A class path names a folder of jars as folder/*, so users may do that here too.
        add(Path.of(entry.endsWith("/*") ? StringUtils.chop(entry) : entry));
      }
      loader = new UdfClassLoader(jars);
    }
    return loader;
  }

  /** Says where classes were looked for, as a clause. */
  synchronized String describe() {
    if (value.isEmpty()) {
      return VARIABLE + " is not set";
    }
    String found =
        "%s is %s, with %d %s"
            .formatted(VARIABLE, value, jars.size(), jars.size() == 1 ? "jar" : "jars");
    return faults.isEmpty() ? found : found + "; " + String.join("; ", faults);
  }

  private void add(Path entry) {
    if (!Files.isDirectory(entry)) {
      addJar(entry);
      return;
    }
    try (Stream<Path> files = Files.list(entry)) {
      files
          .filter(file -> file.toString().toLowerCase(Locale.ROOT).endsWith(".jar"))
          .sorted()
          .forEach(this::addJar);
    } catch (IOException | UncheckedIOException e) {
      faults.add(entry + " cannot be listed");
    }
  }

  private void addJar(Path file) {
    try {
      // A class loader passes over a file that it cannot open, without a word.
      new ZipFile(file.toFile()).close();
      jars.add(file.toUri().toURL());
    } catch (IOException e) {
      faults.add(file + (Files.exists(file) ? " cannot be read as a jar" : " does not exist"));
    }
  }
}
