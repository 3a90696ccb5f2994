package dev.hivespeedy.table;

import java.time.ZoneId;

/**
 * Which raw files belong to which period.
 *
 * @param root the deepest folder of {@code source.location} that holds no pattern
 * @param template the rest of it, with its patterns in braces
 */
public record SourceLayout(Location root, String template, ZoneId zone, Calendar calendar) {}
