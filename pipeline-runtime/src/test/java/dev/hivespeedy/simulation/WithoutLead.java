package dev.hivespeedy.simulation;

import com.fasterxml.jackson.databind.JsonNode;
import dev.hivespeedy.ledger.model.BuildId;
import java.util.HashSet;
import java.util.Set;

/**
 * What a revision has of release 0.1.0's, which knew no {@code maxLead}.
 *
 * @param began whether that release began its full build, which then owes no earlier folder
 * @param keys the raw files that it read, whose rows with lead are rejects
 */
record WithoutLead(boolean began, Set<String> keys) {
  static final WithoutLead NONE = new WithoutLead(false, Set.of());

  /** The same for the revision that follows when this build is committed. */
  WithoutLead after(JsonNode build, BuildReads reads) {
    boolean old = build.at("/rules/eventTime/maxLead").isMissingNode();
    boolean late = build.get("kind").asText().equals("late");
    Set<String> read = new HashSet<>(late ? keys : Set.of());
    if (old) {
      read.addAll(reads.keysOf(BuildId.parse(build.get("id").asText()).number()));
    }
    return new WithoutLead(late ? began : old, read);
  }
}
