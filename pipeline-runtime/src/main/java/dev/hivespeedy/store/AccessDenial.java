package dev.hivespeedy.store;

import java.util.regex.Pattern;

/**
 * An answer of 403. Within an account or an organization, AWS's message names the caller, the
 * action and the kind of policy that denied it. Otherwise it says only "Access Denied".
 *
 * @param reason the store's message; empty if there is none
 */
record AccessDenial(String reason) {
  private static final Pattern EXPLICIT_DENY = Pattern.compile("(?i)explicit(ly)? den(y|ied)");
  private static final String FIELDS =
      "an encryption header, a KMS key or an ACL, set spec.s3.encryption or spec.s3.acl to match.";

  /** Whether the store leaves open which action it denied, and why. */
  boolean isUnexplained() {
    return !reason.contains("not authorized to perform") && !isExplicit() && !isAboutKms();
  }

  /** The cause in the store's own words, and the remedy. */
  String explain(boolean ofWrite) {
    String quoted = reason.isEmpty() ? "" : " (" + reason + ")";
    return "access was denied" + quoted + ". " + remedy(ofWrite);
  }

  private String remedy(boolean ofWrite) {
    if (isExplicit()) {
      return "A policy forbids this, so granting more does not help."
          + (ofWrite && !isAboutKms() ? " If it demands " + FIELDS : " Change that policy.");
    }
    if (isAboutKms()) {
      return "Grant kms:Decrypt on the KMS key and, to write, kms:GenerateDataKey.";
    }
    if (!isUnexplained()) {
      return "Allow that action in the policy that S3 names.";
    }
    return "Check the credentials, and that they may list the bucket and use this prefix."
        + (ofWrite ? " If the bucket's policy demands " + FIELDS : "");
  }

  private boolean isExplicit() {
    return EXPLICIT_DENY.matcher(reason).find();
  }

  private boolean isAboutKms() {
    return reason.contains("kms:");
  }
}
