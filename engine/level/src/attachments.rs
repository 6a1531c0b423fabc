//! Objects that a box carries. Each names its box, whose name must then be the only one of its kind.

use crate::layout::{Layout, ObjectKind};
use apsis_params::ValidationError;
use std::collections::BTreeMap;

/// An object that is attached, and the name of its box.
#[derive(Clone, Copy)]
pub struct Attachment<'a> {
    pub kind: ObjectKind,
    pub index: usize,
    pub carrier: &'a str,
}

impl Layout {
    pub fn attachments(&self) -> Vec<Attachment<'_>> {
        let mut attachments = Vec::new();
        for &kind in ObjectKind::ALL {
            let objects = self.objects(kind);
            let carriers =
                (0..objects.count()).map_while(|index| objects.object(index)?.attached_to());
            for (index, carrier) in carriers.enumerate() {
                if !carrier.is_empty() {
                    attachments.push(Attachment {
                        kind,
                        index,
                        carrier,
                    });
                }
            }
        }
        attachments
    }

    /// For each name that an object is attached to, the indices of the boxes that have it.
    pub fn carriers(&self) -> BTreeMap<&str, Vec<usize>> {
        let mut carriers = BTreeMap::new();
        for attachment in self.attachments() {
            carriers.insert(attachment.carrier, Vec::new());
        }
        if carriers.is_empty() {
            return carriers;
        }
        for (index, block) in self.blocks.iter().enumerate() {
            if let Some(indices) = carriers.get_mut(block.name.as_str()) {
                indices.push(index);
            }
        }
        carriers
    }

    /// Each attachment must name exactly one box.
    pub fn check_attachments(&self) -> Result<(), ValidationError> {
        let carriers = self.carriers();
        for Attachment {
            kind,
            index,
            carrier,
        } in self.attachments()
        {
            let message = match carriers[carrier].len() {
                1 => continue,
                0 => format!("no box has the name \"{carrier}\""),
                count => format!(
                    "{count} boxes have the name \"{carrier}\"; give the one that carries it a name of its own"
                ),
            };
            return Err(ValidationError {
                key: format!("{}.attached_to", kind.table_key(index)),
                message,
            });
        }
        Ok(())
    }
}
