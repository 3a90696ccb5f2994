package dev.hivespeedy.operator.desired;

import io.fabric8.kubernetes.api.model.HasMetadata;
import java.util.Map;
import java.util.TreeMap;
import java.util.regex.Pattern;

/**
 * The names and labels of a table's children. Changing them would start a second pipeline beside
 * every running one.
 */
public final class Names {
  private static final String MANAGED_BY = "app.kubernetes.io/managed-by";

  /** The value of the managed-by label, and our field manager for server-side apply. */
  public static final String MANAGER = "hive-speedy";

  /** Selects the children of every table. */
  public static final String SELECTOR = MANAGED_BY + "=" + MANAGER;

  /** The name that Flink gives its container in every pod. */
  public static final String FLINK_CONTAINER = "flink-main-container";

  /** The label that says to which table a child or a pod belongs. */
  private static final String TABLE_LABEL = "hivespeedy.dev/table";

  private static final String JOB_LABEL = "hivespeedy.dev/job";

  /** Flink limits the name of a deployment to 45 characters. */
  private static final int MAX_STEM_LENGTH = 45 - "-convert".length();

  private static final int HASH_LENGTH = 8;
  private static final Pattern FLINK_NAME = Pattern.compile("[a-z][-a-z0-9]*");

  private final String stem;

  private Names(String stem) {
    this.stem = stem;
  }

  public static Names of(HasMetadata table) {
    return of(table.getMetadata().getName());
  }

  static Names of(String table) {
    boolean fits = table.length() <= MAX_STEM_LENGTH && FLINK_NAME.matcher(table).matches();
    return new Names(fits ? table : shorten(table));
  }

  private static String shorten(String table) {
    String legal = (Character.isDigit(table.charAt(0)) ? "t" : "") + table.replace('.', '-');
    String start = legal.substring(0, Math.min(legal.length(), MAX_STEM_LENGTH - HASH_LENGTH - 1));
    return start + "-" + Digest.of(table).substring(0, HASH_LENGTH);
  }

  public String deployment(Job job) {
    return stem + "-" + job.word();
  }

  public String configMap() {
    return stem + "-table";
  }

  public String watcherService() {
    return stem + "-watcher";
  }

  /** Ends in our own name, because users may have their own policy named after the table. */
  public String networkPolicy() {
    return stem + "-" + MANAGER;
  }

  String checkPod(String hash) {
    return stem + "-check-" + hash.substring(0, HASH_LENGTH);
  }

  public Map<String, String> checkPodLabels() {
    return new TreeMap<>(Map.of(TABLE_LABEL, stem, JOB_LABEL, "check"));
  }

  /** Tells whether {@code object} belongs to {@code table}, or to an earlier table of that name. */
  public static boolean isChildOf(HasMetadata table, HasMetadata object) {
    return of(table).stem.equals(object.getMetadata().getLabels().get(TABLE_LABEL))
        || object.hasOwnerReferenceFor(table);
  }

  Map<String, String> labels() {
    return new TreeMap<>(Map.of(MANAGED_BY, MANAGER, TABLE_LABEL, stem));
  }

  public Map<String, String> podLabels(Job job) {
    return new TreeMap<>(Map.of(TABLE_LABEL, stem, JOB_LABEL, job.word()));
  }
}
