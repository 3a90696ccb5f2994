/** What each release stored and named, against today's product. See docs/compatibility.md. */
package dev.hivespeedy.e2e.promises;
