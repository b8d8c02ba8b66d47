/** Submits a job to YARN, monitors it and transfers its files. */
package io.mapjoin.backend.yarn;
