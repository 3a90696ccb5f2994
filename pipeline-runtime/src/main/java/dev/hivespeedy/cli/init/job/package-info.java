/**
 * Translates a nightly job's INSERT into the settings of a resource, and refuses whatever would
 * change its meaning. Start at {@link dev.hivespeedy.cli.init.job.Translator}.
 */
package dev.hivespeedy.cli.init.job;
