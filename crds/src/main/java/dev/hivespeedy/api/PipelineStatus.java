package dev.hivespeedy.api;

import com.fasterxml.jackson.annotation.JsonInclude;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The body of the watcher's {@code /status} and of {@code speedy status -o json}.
 *
 * @param periods oldest first
 * @param error why the watcher's last pass failed, if it did
 * @param settingsId identifies the settings without a restart that the watcher has applied
 */
@JsonInclude(JsonInclude.Include.NON_NULL)
@Buildable
public record PipelineStatus(
    List<PeriodStatus> periods, @Nullable String error, @Nullable String settingsId) {
  /** The watcher lists this many of the newest periods, even when they are past their horizon. */
  public static final int RECENT_PERIODS = 60;
}
