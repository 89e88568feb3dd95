//! The columns of the built-in kinds. A `+` marks one that is shown only by `--output wide`.

use super::cells::Cell::{Computed, Count, Counted, Date, Flag, Labels, Loose, Number, Pair, Ratio, Since, Text};
use super::cells::{NONE, UNKNOWN, UNSET};
use super::{Column, network, pod, states};

pub(super) const CREATED: &str = ".metadata.creationTimestamp";

/// Runs of columns: those in brackets, and those that are named.
macro_rules! runs {
    (@wide +) => { true };
    (@wide :) => { false };
    (@run [$($name:literal $mark:tt $cell:expr),*]) => {
        const { &[$(Column { name: $name, is_wide: runs!(@wide $mark), cell: $cell }),*] }
    };
    (@run $shared:ident) => { $shared };
    ($($shared:ident = $run:tt;)*) => { $(const $shared: &[Column] = runs!(@run $run);)* };
    ($of:expr; $($kind:pat => $($run:tt),+;)*) => {
        match $of { $($kind => <[&[Column]]>::iter(&[$(runs!(@run $run)),+]).copied().flatten().collect(),)* }
    };
}

runs! {
    NAME = ["Name": Text(".metadata.name", "")];
    AGE = ["Age": Since(CREATED)];
    CONTAINERS = ["Containers"+ Text(".spec.template.spec.containers[*].name", ""),
        "Images"+ Text(".spec.template.spec.containers[*].image", "")];
    SELECTOR = ["Selector"+ Labels(".spec.selector")];
    READY = ["Ready": Ratio(".status.readyReplicas", ".spec.replicas")];
    VOLUME_CLASSES = ["StorageClass": Text(".spec.storageClassName", ""),
        "VolumeAttributesClass": Text(".spec.volumeAttributesClassName", UNSET)];
    VOLUME_MODE = ["VolumeMode"+ Text(".spec.volumeMode", UNSET)];
}

pub(super) fn of(kind: &str) -> Vec<&'static Column> {
    runs! { kind;
        "Pod" => NAME, ["Ready": Computed(pod::ready), "Status": Computed(pod::status), "Restarts": Computed(pod::restarts)],
            AGE, ["IP"+ Text(".status.podIP", NONE), "Node"+ Text(".spec.nodeName", NONE),
            "Nominated Node"+ Text(".status.nominatedNodeName", NONE), "Readiness Gates"+ Computed(pod::gates)];
        "PodTemplate" => NAME, ["Containers": Text(".template.spec.containers[*].name", ""),
            "Images": Text(".template.spec.containers[*].image", ""), "Pod Labels": Labels(".template.metadata.labels")];
        "Deployment" => NAME, READY, ["Up-to-date": Loose(&Number(".status.updatedReplicas")),
            "Available": Loose(&Number(".status.availableReplicas"))], AGE, CONTAINERS, SELECTOR;
        "ReplicaSet" | "ReplicationController" => NAME, ["Desired": Number(".spec.replicas"),
            "Current": Number(".status.replicas"), "Ready": Number(".status.readyReplicas")], AGE, CONTAINERS, SELECTOR;
        "StatefulSet" => NAME, READY, AGE, CONTAINERS;
        "DaemonSet" => NAME, ["Desired": Number(".status.desiredNumberScheduled"),
            "Current": Number(".status.currentNumberScheduled"), "Ready": Number(".status.numberReady"),
            "Up-to-date": Number(".status.updatedNumberScheduled"), "Available": Number(".status.numberAvailable"),
            "Node Selector": Labels(".spec.template.spec.nodeSelector")], AGE, CONTAINERS, SELECTOR;
        "ControllerRevision" => NAME, ["Controller": Computed(states::controller), "Revision": Loose(&Number(".revision"))], AGE;
        "Job" => NAME, ["Status": Computed(states::job), "Completions": Computed(states::completions),
            "Duration": Computed(states::job_duration)], AGE, CONTAINERS, SELECTOR;
        "CronJob" => NAME, ["Schedule": Text(".spec.schedule", ""), "Timezone": Text(".spec.timeZone", NONE),
            "Suspend": Computed(states::suspended), "Active": Count(&[".status.active[*]"]),
            "Last Schedule": Since(".status.lastScheduleTime")], AGE,
            ["Containers"+ Text(".spec.jobTemplate.spec.template.spec.containers[*].name", ""),
            "Images"+ Text(".spec.jobTemplate.spec.template.spec.containers[*].image", ""),
            "Selector"+ Labels(".spec.jobTemplate.spec.selector")];
        "HorizontalPodAutoscaler" => NAME, ["Reference": Pair(".spec.scaleTargetRef.kind", ".spec.scaleTargetRef.name", ""),
            "Targets": Computed(states::targets), "MinPods": Text(".spec.minReplicas", UNSET),
            "MaxPods": Loose(&Number(".spec.maxReplicas")), "Replicas": Loose(&Number(".status.currentReplicas"))], AGE;
        "PodDisruptionBudget" => NAME, ["Min Available": Text(".spec.minAvailable", "N/A"),
            "Max Unavailable": Text(".spec.maxUnavailable", "N/A"),
            "Allowed Disruptions": Number(".status.disruptionsAllowed")], AGE;

        "Service" => NAME, ["Type": Text(".spec.type", ""), "Cluster-IP": Text(".spec.clusterIP", NONE),
            "External-IP": Computed(network::external), "Port(s)": Computed(network::service_ports)], AGE, SELECTOR;
        "Endpoints" => NAME, ["Endpoints": Computed(network::endpoints)], AGE;
        "EndpointSlice" => NAME, ["AddressType": Text(".addressType", ""), "Ports": Computed(network::slice_ports),
            "Endpoints": Computed(network::slice_addresses)], AGE;
        "Ingress" => NAME, ["Class": Text(".spec.ingressClassName", NONE), "Hosts": Computed(network::hosts),
            "Address": Computed(network::balancers), "Ports": Computed(network::ingress_ports)], AGE;
        "IngressClass" => NAME, ["Controller": Text(".spec.controller", ""),
            "Parameters": Computed(network::class_parameters)], AGE;
        "NetworkPolicy" => NAME, ["Pod-Selector": Labels(".spec.podSelector")], AGE;
        "ServiceCIDR" => NAME, ["CIDRs": Text(".spec.cidrs[*]", "")], AGE;

        "ConfigMap" => NAME, ["Data": Loose(&Count(&[".data.*", ".binaryData.*"]))], AGE;
        "Secret" => NAME, ["Type": Text(".type", ""), "Data": Loose(&Count(&[".data.*"]))], AGE;
        "ServiceAccount" => NAME, ["Secrets": Loose(&Count(&[".secrets[*]"]))], AGE;
        "RoleBinding" | "ClusterRoleBinding" => NAME, ["Role": Pair(".roleRef.kind", ".roleRef.name", "")], AGE,
            ["Users"+ Computed(|row| states::subjects(row, "User")), "Groups"+ Computed(|row| states::subjects(row, "Group")),
            "ServiceAccounts"+ Computed(|row| states::subjects(row, "ServiceAccount"))];
        "CertificateSigningRequest" => NAME, AGE, ["SignerName": Text(".spec.signerName", NONE),
            "Requestor": Text(".spec.username", ""), "RequestedDuration": Computed(states::requested_duration),
            "Condition": Text(".status.conditions[*].type", "Pending")];

        "PersistentVolumeClaim" => NAME, ["Status": Computed(states::phase), "Volume": Text(".spec.volumeName", ""),
            "Capacity": Text(".status.capacity.storage", ""),
            "Access Modes": Computed(|row| states::access_modes(row, ".status.accessModes"))],
            VOLUME_CLASSES, AGE, VOLUME_MODE;
        "PersistentVolume" => NAME, ["Capacity": Text(".spec.capacity.storage", ""),
            "Access Modes": Computed(|row| states::access_modes(row, ".spec.accessModes")),
            "Reclaim Policy": Text(".spec.persistentVolumeReclaimPolicy", ""), "Status": Computed(states::phase),
            "Claim": Pair(".spec.claimRef.namespace", ".spec.claimRef.name", "")],
            VOLUME_CLASSES, ["Reason": Text(".status.reason", "")], AGE, VOLUME_MODE;
        "StorageClass" => ["Name": Computed(states::class_name), "Provisioner": Text(".provisioner", ""),
            "ReclaimPolicy": Text(".reclaimPolicy", "Delete"), "VolumeBindingMode": Text(".volumeBindingMode", "Immediate"),
            "AllowVolumeExpansion": Loose(&Flag(".allowVolumeExpansion"))], AGE;
        "CSIDriver" => NAME, ["AttachRequired": Flag(".spec.attachRequired"), "PodInfoOnMount": Flag(".spec.podInfoOnMount"),
            "StorageCapacity": Flag(".spec.storageCapacity"), "TokenRequests": Text(".spec.tokenRequests[*].audience", UNSET),
            "RequiresRepublish": Flag(".spec.requiresRepublish"), "Modes": Text(".spec.volumeLifecycleModes[*]", NONE)], AGE;
        "CSINode" => NAME, ["Drivers": Count(&[".spec.drivers[*]"])], AGE;
        "VolumeAttachment" => NAME, ["Attacher": Text(".spec.attacher", ""), "PV": Text(".spec.source.persistentVolumeName", ""),
            "Node": Text(".spec.nodeName", ""), "Attached": Flag(".status.attached")], AGE;
        "VolumeAttributesClass" => NAME, ["DriverName": Text(".driverName", "")], AGE;

        "Namespace" => NAME, ["Status": Text(".status.phase", "")], AGE;
        "Node" => NAME, ["Status": Computed(states::node), "Roles": Computed(states::roles)], AGE,
            ["Version": Text(".status.nodeInfo.kubeletVersion", ""),
            "Internal-IP"+ Text(".status.addresses[?(@.type=='InternalIP')].address", NONE),
            "External-IP"+ Text(".status.addresses[?(@.type=='ExternalIP')].address", NONE),
            "OS-Image"+ Text(".status.nodeInfo.osImage", UNKNOWN), "Kernel-Version"+ Text(".status.nodeInfo.kernelVersion", UNKNOWN),
            "Container-Runtime"+ Text(".status.nodeInfo.containerRuntimeVersion", UNKNOWN)];
        "Event" => ["Last Seen": Computed(states::last_seen), "Type": Text(".type", ""), "Reason": Text(".reason", ""),
            "Object": Computed(states::involved), "Subobject"+ Text(".involvedObject.fieldPath", ""),
            "Source"+ Computed(states::source), "Message": Computed(|row| row.text(".message").trim().into()),
            "First Seen"+ Computed(states::first_seen), "Count"+ Counted(states::repeats), "Name"+ Text(".metadata.name", "")];
        "ResourceQuota" => NAME, ["Request": Computed(|row| states::usage(row, false)),
            "Limit": Computed(|row| states::usage(row, true))], AGE;
        "PriorityClass" => NAME, ["Value": Number(".value"), "Global-Default": Flag(".globalDefault")], AGE,
            ["PreemptionPolicy": Text(".preemptionPolicy", "")];
        "RuntimeClass" => NAME, ["Handler": Text(".handler", "")], AGE;
        "Lease" => NAME, ["Holder": Text(".spec.holderIdentity", "")], AGE;
        "APIService" => NAME, ["Service": Pair(".spec.service.namespace", ".spec.service.name", "Local"),
            "Available": Computed(states::availability)], AGE;
        "MutatingWebhookConfiguration" | "ValidatingWebhookConfiguration" => NAME, ["Webhooks": Count(&[".webhooks[*]"])], AGE;
        "ValidatingAdmissionPolicy" => NAME, ["Validations": Count(&[".spec.validations[*]"]),
            "ParamKind": Pair(".spec.paramKind.apiVersion", ".spec.paramKind.kind", UNSET)], AGE;
        "ValidatingAdmissionPolicyBinding" => NAME, ["PolicyName": Text(".spec.policyName", ""),
            "ParamRef": Text(".spec.paramRef.name", UNSET)], AGE;
        "ResourceSlice" => NAME, ["Node": Text(".spec.nodeName", ""), "Driver": Text(".spec.driver", ""),
            "Pool": Text(".spec.pool.name", "")], AGE;
        "DeviceClass" | "ResourceClaimTemplate" => NAME, AGE;
        _ => NAME, ["Created At": Date(CREATED)];
    }
}
