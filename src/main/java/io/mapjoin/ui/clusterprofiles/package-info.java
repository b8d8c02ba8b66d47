/** The Clusters page, which edits and checks cluster profiles, and the remote file browser. */
package io.mapjoin.ui.clusterprofiles;
