package dev.hivespeedy.commit;

import dev.hivespeedy.catalog.CatalogException;
import dev.hivespeedy.ledger.model.Hold;
import dev.hivespeedy.table.InvalidTableException;
import java.util.Optional;
import java.util.function.Supplier;

/** The catalog's refusal of a commit, and whether it could accept that of a rebuild. */
record CatalogRefusal(Hold hold, boolean curedByRebuild) {
  /**
   * Runs a step, and returns the refusal that it returns or throws. An outage is no refusal, and is
   * thrown on.
   */
  static Optional<CatalogRefusal> during(
      HoldMessages holds, Supplier<Optional<CatalogRefusal>> step) {
    try {
      return step.get();
    } catch (InvalidTableException e) {
      return Optional.of(new CatalogRefusal(holds.catalogMismatch(e.problems()), false));
    } catch (CatalogException.BadPartition e) {
      return Optional.of(
          new CatalogRefusal(holds.badPartition(String.valueOf(e.getMessage())), true));
    } catch (CatalogException.Refused e) {
      return Optional.of(
          new CatalogRefusal(holds.catalogRefused(String.valueOf(e.getMessage())), false));
    }
  }
}
