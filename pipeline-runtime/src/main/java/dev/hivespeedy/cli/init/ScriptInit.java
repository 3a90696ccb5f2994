package dev.hivespeedy.cli.init;

import dev.hivespeedy.api.UnmatchedRecordPolicy;
import dev.hivespeedy.cli.init.job.Translation;
import dev.hivespeedy.cli.init.job.Translator;
import dev.hivespeedy.cli.init.script.Findings;
import dev.hivespeedy.cli.init.script.Script;
import dev.hivespeedy.sql.compile.TableExpressions;
import dev.hivespeedy.table.CatalogLink;
import dev.hivespeedy.table.InvalidTableException;
import dev.hivespeedy.table.Location;
import dev.hivespeedy.table.Problem;
import dev.hivespeedy.table.RecordRules;
import dev.hivespeedy.table.Table;
import java.util.List;
import java.util.Objects;

/** Generates a valid resource that does the work of a nightly job's script. It reads no catalog. */
public record ScriptInit(Script script, InitOptions options, Findings findings) {
  /** Throws a {@link Findings.RefusedException} if anything cannot be carried over. */
  public String yaml() {
    Location shadow = options.shadow();
    if (shadow != null && options.location() != null) {
      throw new InitOptions.IncompleteException(
          "--shadow is the folder of the copy. Leave out --location.");
    }
    var overrides =
        new Translator.Overrides(
            options.source(),
            shadow == null ? options.location() : shadow.toString(),
            options.format());
    Translation job = new Translator(script, overrides, findings).translate();
    String suffix = shadow == null ? "" : Init.SHADOW;

    var draft = new DraftResource();
    draft.s3 = options.s3();
    draft.source = Init.absolute(job.source());
    draft.location = Init.absolute(job.location());
    draft.format = job.files().format();
    draft.serde = job.files().serde();
    draft.compression = job.files().compression();
    draft.zone = job.zone();
    draft.period = job.grain();
    draft.startFrom = job.period();
    draft.time = job.time();
    draft.columns = job.rows().columns();
    draft.dynamic = job.rows().dynamic();
    draft.transform = job.rows().transform();
    draft.keepsUnmatched = true;
    draft.catalog = options.catalog();
    CatalogLink catalog = draft.table().catalog();
    String table = job.table().table();
    if (draft.catalog != null && catalog != null) {
      table = catalog.table();
      draft.catalog = draft.catalog.named(table + suffix);
    }
    draft.name = Objects.requireNonNullElse(options.name(), Init.resourceName(table + suffix));
    requireValid(draft.table(), draft);
    addNotes(draft);
    return draft.yaml();
  }

  /** Merged filters can exceed a limit that none of them did alone. */
  private static void requireValid(Table table, DraftResource draft) {
    var rules =
        new RecordRules(
            table.partitioning().dynamic(), null, UnmatchedRecordPolicy.KEEP, draft.transform);
    List<Problem> problems =
        TableExpressions.check(draft.columns, true, List.of(), rules, draft.zone, null);
    if (!problems.isEmpty()) {
      throw new InvalidTableException(problems);
    }
  }

  private void addNotes(DraftResource draft) {
    findings.note(
        "The script was read as Hive's SQL. Compare a period with the old table by speedy diff.");
    findings.note(
        draft.startFrom == null
            ? "The table will be written from today on. Set startFrom to build earlier periods too."
            : "Every period from %s on will be built. Edit startFrom to change that."
                .formatted(draft.startFrom));
    if (!draft.transform.functions().isEmpty()) {
      findings.note(
          "Put the jars of the job's functions into SPEEDY_UDF_PATH, or into the jobs' image.");
    }
  }
}
