/**
 * Turns a resource into the checked, typed {@link dev.hivespeedy.table.Table} that the pipeline and
 * the operator work with. Start at {@link dev.hivespeedy.table.Tables}.
 *
 * <p>A file goes through {@code YamlDocuments}, which parses it, {@code ResourceBinder}, which
 * checks names and types, and {@code TableReader}, which checks the values. Each adds what it finds
 * to one list of {@code Problems}. {@link dev.hivespeedy.table.EditRules} says which edits are
 * refused, and {@link dev.hivespeedy.table.LiveSetting} which of the others need no restart.
 */
package dev.hivespeedy.table;
