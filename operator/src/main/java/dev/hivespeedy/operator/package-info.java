/** The operator's main class, its settings and its HTTP endpoints. */
package dev.hivespeedy.operator;
