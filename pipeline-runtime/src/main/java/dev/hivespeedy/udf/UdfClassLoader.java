package dev.hivespeedy.udf;

import java.io.IOException;
import java.net.URL;
import java.net.URLClassLoader;
import java.util.Collections;
import java.util.Enumeration;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Loads users' jars. The libraries in them win over ours, so that a UDF keeps the versions that it
 * was built with. Only the packages that it shares with us come from our class path first.
 */
final class UdfClassLoader extends URLClassLoader {
  private static final ClassLoader OURS = UdfClassLoader.class.getClassLoader();
  private static final List<String> SHARED =
      List.of(
          "org.apache.hadoop.",
          "org.apache.hive.",
          "org.slf4j.",
          "org.apache.logging.",
          "org.apache.commons.logging.");

  UdfClassLoader(List<URL> jars) {
    super(jars.toArray(URL[]::new), ClassLoader.getPlatformClassLoader());
  }

  @Override
  protected Class<?> findClass(String name) throws ClassNotFoundException {
    boolean shared = SHARED.stream().anyMatch(name::startsWith);
    try {
      return shared ? OURS.loadClass(name) : super.findClass(name);
    } catch (ClassNotFoundException e) {
      return shared ? super.findClass(name) : OURS.loadClass(name);
    }
  }

  @Override
  public @Nullable URL findResource(String name) {
    URL own = super.findResource(name);
    return own != null ? own : OURS.getResource(name);
  }

  @Override
  public Enumeration<URL> findResources(String name) throws IOException {
    // Ours are left out if the jars have any, because ours may name providers of another version.
    List<URL> own = Collections.list(super.findResources(name));
    return own.isEmpty() ? OURS.getResources(name) : Collections.enumeration(own);
  }
}
