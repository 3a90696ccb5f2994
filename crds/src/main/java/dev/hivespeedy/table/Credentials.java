package dev.hivespeedy.table;

import com.fasterxml.jackson.databind.JsonNode;
import dev.hivespeedy.api.HiveSpeedyTableSpec;
import java.util.List;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * Refuses credentials that are written into the resource, which the operator would copy to a
 * ConfigMap. No message shows a value, since messages go to the status, events and logs.
 */
record Credentials(Problems problems) {
  static final String CONFIGURATION = "spec.flink.configuration";
  static final String POD_TEMPLATE = "spec.flink.podTemplate";

  private static final String S3_SECRET = "spec.s3.credentialsSecret";
  private static final String USE_S3_SECRET =
      "put S3's keys in a Secret that " + S3_SECRET + " names (off Kubernetes, in the environment)";

  // An AWS secret key may hold slashes, so a password ends only at the @.
  private static final Pattern USER_IN_ADDRESS =
      Pattern.compile("^[^/]*://[^/]*@|^([^/]*://[^/:]*:(?!\\d+/)|[^/:]+:(?!/))[^@]*@");

  // $(NAME) is how one variable of a container refers to another.
  private static final Pattern PASSWORD_IN_URL =
      Pattern.compile("://[^/:@\\s]*:(?!\\d+[/,;]|\\$\\()[^@\\s]+@");
  private static final Pattern NO_SECRET = Pattern.compile("(?i)|true|false|\\$\\(\\w+\\)");
  private static final Pattern SYSTEM_PROPERTY = Pattern.compile("-D([\\w.-]+)=(\\S+)");

  // Only the end of a name is matched, because token-file, secretKeyRef and credentials.provider
  // hold no secret.
  private static final Pattern SECRET_NAME =
      Pattern.compile(
          "(?i)((secret|access|api|private)[._-]?key([._-]?id)?|secret|token|password|passwd"
              + "|passphrase)$|azure\\.account\\.key\\.");

  // An option of this name takes either the name of a KMS key, which is no secret, or a key itself.
  private static final Pattern ENCRYPTION_KEY = Pattern.compile("(?i)encryption[._-]?key$");
  private static final Pattern AES_256_KEY = Pattern.compile("[A-Za-z0-9+/]{43}=");

  /** Checks the fields that hold no address. */
  static void refuse(HiveSpeedyTableSpec spec, Problems problems) {
    Credentials credentials = new Credentials(problems);

    credentials.inSecretName(spec.s3().credentialsSecret());
    spec.flink().configuration().forEach(credentials::inOption);
    credentials.inPodTemplate(spec.flink().podTemplate());
  }

  /** Whether a value at this path may be a credential, which a message must then not quote. */
  static boolean mayBeIn(String path, String text) {
    return path.startsWith(CONFIGURATION)
        || path.startsWith(POD_TEMPLATE)
        || path.equals(S3_SECRET)
        || USER_IN_ADDRESS.matcher(text).find();
  }

  /**
   * Each parser of a location or an address calls this first, since its other errors quote the
   * text.
   */
  static void requireNoneInAddress(String text) {
    if (USER_IN_ADDRESS.matcher(text).find()) {
      throw new IllegalArgumentException(
          "holds credentials before an @; take them out, and " + USE_S3_SECRET);
    }
  }

  /**
   * Does not quote the text, because a user may have pasted the key in place of the Secret's name.
   */
  private void inSecretName(@Nullable String text) {
    if (text != null && !FieldParsers.isObjectName(text)) {
      problems.add(
          S3_SECRET,
          "is not a Kubernetes name; give the name of a Secret that holds AWS_ACCESS_KEY_ID and"
              + " AWS_SECRET_ACCESS_KEY");
    }
  }

  private void inOption(String key, @Nullable String value) {
    if (value != null && holdsSecret(key, value)) {
      problems.add(
          CONFIGURATION + "." + MessageText.oneLine(key),
          "holds a credential; remove it, and %s, or give others to the pods with secretKeyRef in %s"
              .formatted(USE_S3_SECRET, POD_TEMPLATE));
    }
  }

  private void inPodTemplate(@Nullable JsonNode template) {
    if (template == null) {
      return;
    }
    for (String kind : List.of("initContainers", "containers")) {
      JsonNode containers = template.path("spec").path(kind);
      for (int i = 0; i < containers.size(); i++) {
        inEnvironment(
            "%s.spec.%s[%d].env".formatted(POD_TEMPLATE, kind, i), containers.path(i).path("env"));
      }
    }
  }

  private void inEnvironment(String path, JsonNode variables) {
    for (int i = 0; i < variables.size(); i++) {
      String name = variables.path(i).path("name").asText("");
      if (holdsSecret(name, variables.path(i).path("value").asText(""))) {
        problems.add(
            path + "[" + i + "].value",
            "holds a credential; set %s with valueFrom.secretKeyRef, or %s"
                .formatted(MessageText.oneLine(name), USE_S3_SECRET));
      }
    }
  }

  private static boolean holdsSecret(String name, String value) {
    return isSecret(name, value)
        || PASSWORD_IN_URL.matcher(value).find()
        || SYSTEM_PROPERTY
            .matcher(value)
            .results()
            .anyMatch(property -> isSecret(property.group(1), property.group(2)));
  }

  private static boolean isSecret(String name, String value) {
    return ENCRYPTION_KEY.matcher(name).find()
        ? AES_256_KEY.matcher(value).matches()
        : SECRET_NAME.matcher(name).find() && !NO_SECRET.matcher(value).matches();
  }
}
