/** Checks a cluster step by step, ending with a two-row job. */
package io.mapjoin.backend.yarn.health;
