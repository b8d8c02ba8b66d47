/** The files that MapJoin stores for the user: job files, cluster profiles, settings, the run history and approvals. */
package io.mapjoin.config;
