/** What the manual and the examples show is held to the product. See docs/testing.md. */
package dev.hivespeedy.e2e.manual;
