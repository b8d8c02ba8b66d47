/** The user-facing exception, with its error codes and typed details. */
package io.mapjoin.error;
