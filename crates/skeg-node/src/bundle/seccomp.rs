//! Seccomp profiles, in the JSON of the OCI runtime specification, as the programs that the kernel takes.

use std::collections::BTreeMap;
use std::io;

use seccompiler::{
    BpfProgram, SeccompAction, SeccompCmpArgLen, SeccompCmpOp, SeccompCondition, SeccompFilter, SeccompRule,
};
use serde::Deserialize;
use syscalls::Sysno;

use crate::error::failure;
use crate::shim::Filter;

/// The calls that `RuntimeDefault` refuses, unless the container has the capability beside them.
const GUARDED: [(&str, &str); 12] = [
    (
        "",
        "add_key create_module get_kernel_syms io_uring_enter io_uring_register io_uring_setup kexec_file_load \
         kexec_load keyctl migrate_pages move_pages nfsservctl pivot_root query_module request_key swapoff swapon \
         sysfs _sysctl uselib userfaultfd ustat",
    ),
    (
        "CAP_SYS_ADMIN",
        "bpf clone3 fanotify_init fsconfig fsmount fsopen fspick lookup_dcookie mount mount_setattr move_mount \
         open_tree open_tree_attr perf_event_open quotactl quotactl_fd setdomainname sethostname setns umount2 unshare",
    ),
    ("CAP_DAC_READ_SEARCH", "open_by_handle_at"),
    ("CAP_SYS_BOOT", "reboot"),
    ("CAP_SYS_CHROOT", "chroot"),
    ("CAP_SYSLOG", "syslog"),
    ("CAP_SYS_MODULE", "delete_module finit_module init_module"),
    ("CAP_SYS_NICE", "get_mempolicy mbind set_mempolicy set_mempolicy_home_node"),
    ("CAP_SYS_PACCT", "acct"),
    ("CAP_SYS_PTRACE", "kcmp pidfd_getfd process_madvise"),
    ("CAP_SYS_RAWIO", "ioperm iopl"),
    ("CAP_SYS_TIME", "clock_settime settimeofday"),
];
const NEW_NAMESPACES: [i32; 7] = [
    libc::CLONE_NEWCGROUP,
    libc::CLONE_NEWIPC,
    libc::CLONE_NEWNET,
    libc::CLONE_NEWNS,
    libc::CLONE_NEWPID,
    libc::CLONE_NEWUSER,
    libc::CLONE_NEWUTS,
];
const ALLOW: &str = "SCMP_ACT_ALLOW";
const REFUSE: &str = "SCMP_ACT_ERRNO";
const MASKED_EQUAL: &str = "SCMP_CMP_MASKED_EQ";

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub(super) struct Profile {
    default_action: String,
    default_errno_ret: Option<u32>,
    #[serde(default)]
    syscalls: Vec<Rule>,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct Rule {
    names: Vec<String>,
    action: String,
    errno_ret: Option<u32>,
    args: Option<Vec<Condition>>,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct Condition {
    index: u8,
    op: String,
    value: u64,
    #[serde(default)]
    value_two: u64,
}

impl Profile {
    /// A call that is newer than skeg seems not to exist, and so does `clone3`, whose flags a filter cannot see: the C
    /// library then falls back on `clone`.
    pub(super) fn usual(capabilities: &[String]) -> Self {
        let has = |capability: &str| capabilities.iter().any(|it| it == capability);
        let guarded = GUARDED.iter().filter(|(capability, _)| !has(capability));
        let refused: Vec<_> = guarded.flat_map(|(_, calls)| calls.split(' ')).collect();
        let allowed = Sysno::iter().map(|call| call.name()).filter(|name| !refused.contains(name));
        let mut syscalls = vec![
            Rule::new(allowed, ALLOW, None),
            Rule::new(refused.iter().copied().filter(|name| *name != "clone3"), REFUSE, None),
            Rule::new(["socket"], REFUSE, Some((u32::MAX, libc::AF_VSOCK.cast_unsigned()))),
        ];
        let flags = NEW_NAMESPACES.iter().filter(|_| !has("CAP_SYS_ADMIN")).map(|flag| flag.cast_unsigned());
        syscalls.extend(flags.map(|flag| Rule::new(["clone"], REFUSE, Some((flag, flag)))));
        Self { default_action: REFUSE.into(), default_errno_ret: Some(libc::ENOSYS.cast_unsigned()), syscalls }
    }

    /// A program has one action for what it lists, so there is one for each action, and the kernel takes the strictest
    /// verdict. The one for unlisted calls comes last, since it may forbid adding another.
    pub(super) fn compile(&self) -> io::Result<Vec<Filter>> {
        let mut by_action: BTreeMap<_, Vec<&Rule>> = BTreeMap::new();
        for rule in self.syscalls.iter().filter(|rule| rule.action != ALLOW) {
            by_action.entry((&rule.action, rule.errno_ret)).or_default().push(rule);
        }
        let mut filters = Vec::new();
        for ((name, errno), rules) in by_action {
            filters.push(program(rules, action(name, errno)?, SeccompAction::Allow)?);
        }
        if self.default_action != ALLOW {
            filters.push(program(
                &self.syscalls,
                SeccompAction::Allow,
                action(&self.default_action, self.default_errno_ret)?,
            )?);
        }
        Ok(filters)
    }
}

impl Rule {
    /// `first_argument` is a mask, and what is under it.
    fn new<'a>(names: impl IntoIterator<Item = &'a str>, action: &str, first_argument: Option<(u32, u32)>) -> Self {
        let condition = |(mask, bits): (u32, u32)| Condition {
            index: 0,
            op: MASKED_EQUAL.into(),
            value: mask.into(),
            value_two: bits.into(),
        };
        let names = names.into_iter().map(str::to_owned).collect();
        Self { names, action: action.into(), errno_ret: None, args: first_argument.map(|it| vec![condition(it)]) }
    }
}

impl Condition {
    fn convert(&self) -> io::Result<SeccompCondition> {
        let (operator, value) = match self.op.as_str() {
            "SCMP_CMP_EQ" => (SeccompCmpOp::Eq, self.value),
            "SCMP_CMP_NE" => (SeccompCmpOp::Ne, self.value),
            "SCMP_CMP_LT" => (SeccompCmpOp::Lt, self.value),
            "SCMP_CMP_LE" => (SeccompCmpOp::Le, self.value),
            "SCMP_CMP_GT" => (SeccompCmpOp::Gt, self.value),
            "SCMP_CMP_GE" => (SeccompCmpOp::Ge, self.value),
            MASKED_EQUAL => (SeccompCmpOp::MaskedEq(self.value), self.value_two),
            other => return failure(format!("its seccomp profile has the unknown operator {other}")),
        };
        SeccompCondition::new(self.index, SeccompCmpArgLen::Qword, operator, value).map_err(io::Error::other)
    }
}

fn action(name: &str, errno: Option<u32>) -> io::Result<SeccompAction> {
    Ok(match name {
        REFUSE => SeccompAction::Errno(errno.unwrap_or(libc::EPERM.cast_unsigned())),
        "SCMP_ACT_KILL" | "SCMP_ACT_KILL_THREAD" => SeccompAction::KillThread,
        "SCMP_ACT_KILL_PROCESS" => SeccompAction::KillProcess,
        "SCMP_ACT_LOG" => SeccompAction::Log,
        "SCMP_ACT_TRAP" => SeccompAction::Trap,
        other => return failure(format!("skeg's node does not carry out {other}, which its seccomp profile has")),
    })
}

/// Profiles name the calls of every architecture, so those that this one lacks are passed over.
fn program<'a>(
    rules: impl IntoIterator<Item = &'a Rule>,
    listed: SeccompAction,
    others: SeccompAction,
) -> io::Result<Filter> {
    // A call with no conditions is matched always.
    let (mut always, mut calls) = (Vec::new(), BTreeMap::<i64, Vec<SeccompRule>>::new());
    for rule in rules {
        let conditions: Vec<_> = rule.args.iter().flatten().map(Condition::convert).collect::<io::Result<_>>()?;
        for number in rule.names.iter().filter_map(|name| name.parse().ok()).map(|call: Sysno| i64::from(call.id())) {
            match SeccompRule::new(conditions.clone()) {
                Ok(conditional) => calls.entry(number).or_default().push(conditional),
                Err(_) => always.push((number, Vec::new())),
            }
        }
    }
    calls.extend(always);
    let filter = std::env::consts::ARCH
        .try_into()
        .and_then(|architecture| SeccompFilter::new(calls, others, listed, architecture));
    let program = filter.and_then(BpfProgram::try_from).map_err(io::Error::other)?;
    Ok(program.iter().map(|it| (it.code, it.jt, it.jf, it.k)).collect())
}
