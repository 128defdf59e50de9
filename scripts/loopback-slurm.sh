#!/usr/bin/env bash
# Starts or stops a Slurm cluster of two nodes on this machine, for the tests. All its files lie in FOLDER.
# To use it, export SLURM_CONF=FOLDER/slurm.conf. Needs Debian's slurmctld, slurmd, slurm-client and munge.
set -euo pipefail
usage="usage: loopback-slurm.sh start|stop FOLDER"
folder=$(realpath "${2:?$usage}")
export PATH=$PATH:/usr/sbin SLURM_CONF=$folder/slurm.conf

# Gives up after about $1 seconds.
wait_for() {
  local tries=$(($1 * 10))
  until "${@:2}"; do
    ((--tries > 0)) || return 1
    sleep 0.1
  done
}
nodes_are_idle() { [ "$(sinfo --noheader --format='%D %t' 2>/dev/null)" = "2 idle" ]; }
queue_is_empty() { [ -z "$(squeue --noheader 2>/dev/null)" ]; }
# Where nothing reaps orphans, a daemon that has ended stays a zombie.
has_ended() { ! grep -qs '^State:\s*[^Z[:space:]]' "/proc/$1/status"; }

daemon() {
  "${@:2}" </dev/null >"$folder/$1.log" 2>&1 &
  echo $! >>"$folder/daemons"
}

start() {
  local ports address binding=CommunicationParameters=NoCtldInAddrAny,NoInAddrAny
  # Slurm listens on the address of the host's name, or on all. Where that is no loopback, only the key keeps others out.
  address=$(getent ahostsv4 "$(hostname)" | awk 'NR == 1 { print $1 }') || true
  [[ $address == 127.* ]] || { address=127.0.0.1 binding=; }
  read -ra ports < <(node -e '
    const free = () => new Promise((done) => { const server = net.createServer().listen(0, "127.0.0.1", () => done(server)); });
    Promise.all([free(), free(), free()]).then((servers) => {
      console.log(servers.map((server) => server.address().port).join(" "));
      process.exit();
    });')
  mkdir -p "$folder/state"
  (umask 077 && head -c 128 /dev/urandom >"$folder/munge.key")
  cat >"$SLURM_CONF" <<CONF
ClusterName=loopback
SlurmctldHost=localhost($address)
SlurmctldPort=${ports[0]}
SlurmUser=$(id -un)
SlurmdUser=$(id -un)
AuthInfo=socket=$folder/munge.socket
$binding
StateSaveLocation=$folder/state
SlurmctldPidFile=$folder/slurmctld.pid
SlurmdSpoolDir=$folder/spool-%n
SlurmdPidFile=$folder/%n.pid
ProctrackType=proctrack/linuxproc
TaskPlugin=task/none
MpiDefault=none
MailProg=/bin/true
SelectType=select/cons_tres
SelectTypeParameters=CR_CPU
SchedulerParameters=batch_sched_delay=0,sched_interval=1
SlurmdParameters=config_overrides
NodeName=node1 NodeHostname=localhost NodeAddr=$address Port=${ports[1]} CPUs=1
NodeName=node2 NodeHostname=localhost NodeAddr=$address Port=${ports[2]} CPUs=1
PartitionName=all Nodes=ALL Default=YES
CONF
  daemon munged munged --foreground --force --key-file="$folder/munge.key" --socket="$folder/munge.socket" \
    --pid-file="$folder/munged.pid" --seed-file="$folder/munged.seed"
  wait_for 30 test -S "$folder/munge.socket" || return
  daemon slurmctld slurmctld -D -c
  for node in node1 node2; do daemon $node slurmd -D -c -N $node; done
  wait_for 60 nodes_are_idle
}

stop() {
  [ -f "$folder/daemons" ] || return 0
  if timeout 5 scancel --signal=KILL --full --partition=all 2>/dev/null; then wait_for 10 queue_is_empty || true; fi
  for pid in $(tac "$folder/daemons"); do
    kill "$pid" 2>/dev/null || continue
    wait_for 10 has_ended "$pid" || kill -9 "$pid"
  done
  rm "$folder/daemons"
}

case $1 in
  start) start || { tail "$folder"/*.log >&2; stop; exit 1; } ;;
  stop) stop ;;
  *) echo "$usage" >&2; exit 2 ;;
esac
