package dev.hivespeedy.store;

import java.util.regex.Pattern;

/**
 * Explains an HTTP 403. Within one account or organization, AWS's message names the caller, the
 * action and the kind of policy that denied it. Otherwise it says only "Access Denied".
 *
 * @param reason the store's message, or empty if there is none
 */
record AccessDenial(String reason) {
  private static final Pattern EXPLICIT_DENY = Pattern.compile("(?i)explicit(ly)? den(y|ied)");
  private static final String FIELDS =
      "an encryption header, a KMS key or an ACL, set spec.s3.encryption or spec.s3.acl to match.";

  /** Tells whether the message names neither the denied action nor the reason. */
  boolean isUnexplained() {
    return !reason.contains("not authorized to perform") && !isExplicit() && !isAboutKms();
  }

  /** Returns the store's own message, followed by the remedy. */
  String explain(boolean isWrite) {
    String quoted = reason.isEmpty() ? "" : " (" + reason + ")";
    return "access was denied" + quoted + ". " + remedy(isWrite);
  }

  private String remedy(boolean isWrite) {
    if (isExplicit()) {
      return "A policy forbids this, so granting more does not help."
          + (isWrite && !isAboutKms() ? " If it demands " + FIELDS : " Change that policy.");
    }
    if (isAboutKms()) {
      return "Grant kms:Decrypt on the KMS key and, to write, kms:GenerateDataKey.";
    }
    if (!isUnexplained()) {
      return "Allow that action in the policy that S3 names.";
    }
    return "Check the credentials, and that they may list the bucket and use this prefix."
        + (isWrite ? " If the bucket's policy demands " + FIELDS : "");
  }

  private boolean isExplicit() {
    return EXPLICIT_DENY.matcher(reason).find();
  }

  private boolean isAboutKms() {
    return reason.contains("kms:");
  }
}
