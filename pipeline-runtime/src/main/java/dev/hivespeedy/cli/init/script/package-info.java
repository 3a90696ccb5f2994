/**
 * Reads a Hive script: its variables, its tables and its INSERT. Start at {@link
 * dev.hivespeedy.cli.init.script.ScriptReader}.
 */
package dev.hivespeedy.cli.init.script;
