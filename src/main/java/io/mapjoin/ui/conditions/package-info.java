/** The chips and the editor of conditions, which the Join page and the Result page share. */
package io.mapjoin.ui.conditions;
