package dev.hivespeedy.ledger;

import com.fasterxml.jackson.annotation.JsonSubTypes;
import com.fasterxml.jackson.annotation.JsonTypeInfo;
import java.util.List;

/** A fact about a period that changes nothing in its folder. */
@JsonTypeInfo(use = JsonTypeInfo.Id.NAME, property = "type")
@JsonSubTypes({
  @JsonSubTypes.Type(name = "held", value = Note.Held.class),
  @JsonSubTypes.Type(name = "released", value = Note.Released.class),
  @JsonSubTypes.Type(name = "setAside", value = Note.SetAside.class)
})
public sealed interface Note {

  /** Stands until it is released, or until the verdict numbered {@code until} exists. */
  record Held(Hold hold, int until) implements Note {}

  /** The hold's cause is gone. */
  record Released() implements Note {}

  /** Late raw files that {@code lateFiles.policy: Hold} keeps out of this revision. */
  record SetAside(int revision, List<String> keys) implements Note {}
}
