/** S3 event notifications from Kinesis. They only make the work early, so they may be lost. */
package dev.hivespeedy.ingest.notifications;
