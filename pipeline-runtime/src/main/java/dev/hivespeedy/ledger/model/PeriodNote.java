package dev.hivespeedy.ledger.model;

import com.fasterxml.jackson.annotation.JsonSubTypes;
import com.fasterxml.jackson.annotation.JsonTypeInfo;
import java.util.List;

/** A fact about a period that changes nothing in its folder. */
@JsonTypeInfo(use = JsonTypeInfo.Id.NAME, property = "type")
@JsonSubTypes({
  @JsonSubTypes.Type(name = "held", value = PeriodNote.Held.class),
  @JsonSubTypes.Type(name = "released", value = PeriodNote.Released.class),
  @JsonSubTypes.Type(name = "setAside", value = PeriodNote.SetAside.class)
})
public sealed interface PeriodNote {

  /**
   * The period is Held until a {@link Released} note follows, or the verdict numbered {@code until}
   * exists.
   */
  record Held(Hold hold, int until) implements PeriodNote {}

  /** The hold's cause is gone. */
  record Released() implements PeriodNote {}

  /** Late raw files that {@code lateFiles.policy: Hold} keeps out of this revision. */
  record SetAside(int revision, List<String> keys) implements PeriodNote {}
}
